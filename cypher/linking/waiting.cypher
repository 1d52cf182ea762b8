// The earliest reports that wait for the linker, with all others of their articles that do.
// The reports of a revised article stay until its new text has been read, and so their events keep their ids.
// $types. $since: the least order. $limit.
MATCH (r:KGReport) USING INDEX SEEK r:KGReport(waiting)
WHERE r.waiting >= $since AND r.type IN $types AND NOT (r.withdrawn IS NOT NULL AND EXISTS {
  MATCH (a:KGArticle {key: r.source}) USING INDEX SEEK a:KGArticle(key) WHERE a.status = 'queued' AND a.digest <> r.digest
})
WITH r ORDER BY r.waiting LIMIT $limit
WITH collect(r) AS first, collect(DISTINCT r.source) AS sources
UNWIND first + CASE WHEN size(first) = $limit OR $since <> '' THEN COLLECT {
  UNWIND sources AS source
  MATCH (other:KGReport {source: source}) USING INDEX SEEK other:KGReport(source)
  WHERE other.waiting >= '' AND other.type IN $types
  RETURN other
} ELSE [] END AS r
WITH DISTINCT r
RETURN elementId(r) AS node, r.record AS record, r.part AS part, r.group AS group, r.identity AS identity, r.former AS former,
       r.withdrawn IS NOT NULL AS is_withdrawn, r.is_news AS is_news
