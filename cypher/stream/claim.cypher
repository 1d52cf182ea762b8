// Lease the open jobs of these articles, counting the attempt before any work is done. A job that was tried
// before is taken only alone, and is parked once its attempts are used up. Repeating this changes nothing.
// $keys: article keys. $models: domain to model hash. $lease: a token. $lease_ms. $max_attempts. $reason: for parking.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})-[:HAS_JOB]->(j:KGJob) USING INDEX SEEK a:KGArticle(key)
WHERE j.status = 'queued' AND coalesce(j.wanted, $models[j.domain]) = $models[j.domain]
  AND (j.lease = $lease OR j.due <= timestamp() AND (j.attempts = 0 OR size($keys) = 1))
WITH a, j, CASE WHEN j.lease = $lease THEN j.attempts ELSE j.attempts + 1 END AS attempt
WITH a, j, attempt, attempt > $max_attempts AS parked
SET j += CASE WHEN parked THEN {status: 'failed', reason: $reason, model: $models[j.domain], due: null, lease: null}
              ELSE {attempts: attempt, due: timestamp() + $lease_ms, lease: $lease} END
RETURN a.key AS key, a.digest AS digest, j.domain AS domain, attempt, parked,
       a {.id, .source, .lang, .title, .published, .updated, .url, .text} AS article
