// Which of these articles still have a job that these models can do.
// $keys: article keys. $models: domain to model hash.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})-[:HAS_JOB]->(j:KGJob) USING INDEX SEEK a:KGArticle(key)
WHERE j.status = 'queued' AND coalesce(j.wanted, $models[j.domain]) = $models[j.domain]
RETURN DISTINCT key
