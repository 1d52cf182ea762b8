// For each group, the last summary that was kept before a point in the order, and the reports after it.
// $rows: {group, since: an order}.
UNWIND $rows AS row
WITH row, COLLECT {
  MATCH (r:KGReport) USING INDEX SEEK r:KGReport(group, order)
  WHERE r.group = row.group AND r.order < row.since AND r.summary IS NOT NULL
  WITH r ORDER BY r.group DESC, r.order DESC LIMIT 1
  RETURN r {.order, .summary, node: elementId(r)}
}[0] AS kept
RETURN row.group AS group, kept, COLLECT {
  MATCH (r:KGReport) USING INDEX SEEK r:KGReport(group, order)
  WHERE r.group = row.group AND r.order > coalesce(kept.order, '')
  RETURN r {.record, .steps, has_summary: r.summary IS NOT NULL, node: elementId(r)} AS member ORDER BY r.order
} AS reports
