// Open the failed jobs of these articles again.
// $keys: article keys.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})-[:HAS_JOB]->(j:KGJob) USING INDEX SEEK a:KGArticle(key)
WHERE j.status = 'failed'
SET j.status = 'queued', j.attempts = 0, j.due = timestamp(), j.reason = null, j.wanted = null, j.awaited = true
