// Open jobs that nobody holds, oldest first.
// $domain. $model: the hash of the caller's model. $limit.
MATCH (j:KGJob) USING INDEX SEEK j:KGJob(domain, due)
WHERE j.domain = $domain AND j.due <= timestamp() AND coalesce(j.wanted, $model) = $model
WITH j ORDER BY j.domain, j.due LIMIT $limit
MATCH (a:KGArticle)-[:HAS_JOB]->(j)
RETURN a.key AS key, j.attempts AS attempts
