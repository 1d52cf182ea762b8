// Give each new article a job for every domain. The article's status waits for a job only if a worker of its
// domain is running; the others are done when such a worker returns. Returns the awaited jobs of other domains.
// $keys: article keys. $domains: the caller's own domains.
WITH COLLECT { MATCH (d:KGDomain) WHERE NOT d.name IN $domains RETURN d.name } AS others,
     COLLECT { MATCH (w:KGWorker) WHERE w.until > timestamp() UNWIND w.domains AS name RETURN name } AS served
UNWIND $keys AS key
MATCH (a:KGArticle {key: key}) USING INDEX SEEK a:KGArticle(key)
WHERE a.unplanned IS NOT NULL
REMOVE a.unplanned
WITH a, others, served
UNWIND $domains + others AS domain
MERGE (a)-[:HAS_JOB]->(j:KG:KGJob {domain: domain})
  ON CREATE SET j.status = 'queued', j.attempts = 0, j.due = timestamp()
SET j.awaited = domain IN $domains OR domain IN served
WITH a, j WHERE j.awaited AND NOT j.domain IN $domains
RETURN j.domain AS domain, collect(a.key) AS keys
