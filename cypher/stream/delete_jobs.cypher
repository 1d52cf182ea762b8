// Delete the jobs of one domain, and the event ids that waited for its templates.
// $keys: article keys. $domain.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})-[:HAS_JOB]->(j:KGJob {domain: $domain}) USING INDEX a:KGArticle(key)
CALL (key) {
  MATCH (r:KGRedirect) USING INDEX r:KGRedirect(to) WHERE r.to STARTS WITH key + ':' + $domain + ':' DELETE r
}
DETACH DELETE j
