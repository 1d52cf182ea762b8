// Articles by status, the rate over the last minute and the longest wait. No parameters.
CALL () {
  MATCH (a:KGArticle) WHERE a.finished > timestamp() - 60000
  RETURN count(a) AS last_minute
}
CALL () {
  MATCH (a:KGArticle {status: 'queued'})
  RETURN count(a) AS queued, (timestamp() - min(a.received)) / 1000 AS oldest_wait_seconds
}
RETURN queued, COUNT { (:KGArticle {status: 'done'}) } AS done, COUNT { (:KGArticle {status: 'skipped'}) } AS skipped,
       COUNT { (:KGArticle {status: 'failed'}) } AS failed, last_minute AS per_minute, oldest_wait_seconds,
       COUNT { MATCH (w:KGWorker) WHERE w.until > timestamp() } AS workers
