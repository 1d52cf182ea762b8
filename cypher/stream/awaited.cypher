// The domains, and the models where it matters, that these articles wait for.
// $keys: article keys.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})-[:HAS_JOB]->(j:KGJob) USING INDEX SEEK a:KGArticle(key)
WHERE j.status = 'queued' AND j.awaited
RETURN DISTINCT j.domain AS domain, j.wanted AS wanted
