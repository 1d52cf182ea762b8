// Extend a lease.
// $keys: article keys. $lease: its token. $lease_ms: from now.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})-[:HAS_JOB]->(j:KGJob) USING INDEX SEEK a:KGArticle(key)
WHERE j.lease = $lease
SET j.due = timestamp() + $lease_ms
