// One event with its summary, and the reports that changed one of its figures.
// $id: its own, or one that it has taken over.
OPTIONAL MATCH (r:KGRedirect {id: $id})
WITH coalesce(r.to, $id) AS id
MATCH (e:KGEvent {id: id})
RETURN e.record AS record, e.updated AS updated, COLLECT {
  MATCH (r:KGReport) USING INDEX SEEK r:KGReport(group, order)
  WHERE r.group = e.group AND r.order >= '' AND r.summary IS NOT NULL
  RETURN r.summary ORDER BY r.group DESC, r.order DESC LIMIT 1
} AS summaries, COLLECT {
  MATCH (r:KGReport) USING INDEX SEEK r:KGReport(group, order)
  WHERE r.group = e.group AND r.order >= '' AND r.steps IS NOT NULL
  RETURN r {.record, .steps} AS step ORDER BY r.order
} AS steps
