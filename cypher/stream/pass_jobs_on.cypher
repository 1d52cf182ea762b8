// Turn the open jobs of a replaced domain into jobs of its successor, where the article has none.
// $keys: article keys. $old, $new: the domains.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})-[:HAS_JOB]->(old:KGJob {domain: $old, status: 'queued'}) USING INDEX SEEK a:KGArticle(key)
MERGE (a)-[:HAS_JOB]->(new:KG:KGJob {domain: $new})
  ON CREATE SET new += old {.is_old_news, status: 'queued', attempts: 0, due: timestamp(), awaited: true}
DETACH DELETE old
