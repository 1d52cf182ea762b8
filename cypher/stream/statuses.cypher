// The status of these articles, and the domains and models that they wait for.
// $keys: article keys.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
RETURN key, a.id AS id, a.status AS status, a.reason AS reason,
       [(a)-[:HAS_JOB]->(j:KGJob) WHERE j.status = 'queued' AND j.awaited | [j.domain, j.wanted]] AS awaits
