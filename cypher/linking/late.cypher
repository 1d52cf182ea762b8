// The order before which a waiting report is late, and for how long the late ones have been gathering.
// $block: its id. $types: its types. $redone: how many linked reports may follow one that is not late.
WITH COLLECT {
  MATCH (r:KGReport) USING INDEX SEEK r:KGReport(block, order) WHERE r.block = $block AND r.order >= ''
  WITH r ORDER BY r.block DESC, r.order DESC SKIP $redone LIMIT 1
  RETURN r.order
}[0] AS boundary
MATCH (r:KGReport) USING INDEX SEEK r:KGReport(waiting) WHERE r.waiting < coalesce(boundary, '') AND r.type IN $types
RETURN boundary, timestamp() - max(r.marked) AS quiet_ms, timestamp() - min(r.marked) AS waited_ms
