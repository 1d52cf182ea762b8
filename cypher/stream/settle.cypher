// Derive each article's status from its jobs.
// $keys: article keys.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
WITH a, [(a)-[:HAS_JOB]->(j:KGJob) WHERE j.awaited OR j.status <> 'queued' | j {.status, .reason}] AS jobs
WITH a, jobs, CASE WHEN a.unplanned IS NOT NULL OR jobs = [] THEN 'queued'
  ELSE [status IN ['queued', 'failed', 'done', 'skipped'] WHERE status IN [j IN jobs | j.status]][0] END AS status
SET a.received = CASE WHEN status = 'queued' AND a.status <> 'queued' THEN timestamp() ELSE a.received END,
    a.finished = CASE WHEN status <> 'queued' THEN coalesce(a.finished, timestamp()) END,
    a.unplanned = CASE WHEN jobs = [] THEN coalesce(a.unplanned, timestamp()) ELSE a.unplanned END,
    a.status = status, a.reason = CASE WHEN status <> 'queued' THEN [j IN jobs WHERE j.status = status][0].reason END
