// Give back the jobs of a lease that were never started, with their attempt.
// $keys: article keys. $lease: its token.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})-[:HAS_JOB]->(j:KGJob) USING INDEX SEEK a:KGArticle(key)
WHERE j.lease = $lease
SET j.due = timestamp(), j.lease = null, j.attempts = j.attempts - 1
