// Delete the jobs of one domain.
// $keys: article keys. $domain.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})-[:HAS_JOB]->(j:KGJob {domain: $domain}) USING INDEX SEEK a:KGArticle(key)
DETACH DELETE j
