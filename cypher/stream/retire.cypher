// Stop giving jobs to a domain, and return some articles that have an open one, unless a worker serves it.
// $domain. $limit.
WITH EXISTS { MATCH (w:KGWorker) WHERE w.until > timestamp() AND $domain IN w.domains } AS is_served
CALL (is_served) { MATCH (d:KGDomain {name: $domain}) WHERE NOT is_served DELETE d }
RETURN CASE WHEN is_served THEN [] ELSE COLLECT {
  MATCH (a:KGArticle)-[:HAS_JOB]->(j:KGJob) USING INDEX SEEK j:KGJob(domain, due)
  WHERE j.domain = $domain AND j.due <= timestamp()
  RETURN a.key LIMIT $limit
} END AS keys
