// The rate over the last minute, the longest wait and the running workers. No parameters.
CALL () {
  MATCH (a:KGArticle) USING INDEX SEEK a:KGArticle(finished) WHERE a.finished > timestamp() - 60000
  RETURN count(a) AS per_minute
}
CALL () {
  MATCH (a:KGArticle {status: 'queued'}) USING INDEX SEEK a:KGArticle(status)
  RETURN (timestamp() - min(a.received)) / 1000 AS oldest_wait_seconds
}
RETURN per_minute, oldest_wait_seconds, COUNT { MATCH (w:KGWorker) WHERE w.until > timestamp() } AS workers
