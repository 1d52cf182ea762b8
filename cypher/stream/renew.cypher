// Extend a lease.
// $keys: article keys. $lease: its token. $lease_ms: from now.
UNWIND $keys AS key
MATCH (:KGArticle {key: key})-[:HAS_JOB]->(j:KGJob) WHERE j.lease = $lease
SET j.due = timestamp() + $lease_ms
