// How many reports of each type wait for the linker, and the blocks that hold events. No parameters.
RETURN COLLECT {
  MATCH (r:KGReport) USING INDEX SEEK r:KGReport(waiting) WHERE r.waiting >= ''
  WITH r.type AS type, count(*) AS reports RETURN [type, reports]
} AS waiting, COLLECT { MATCH (b:KGBlock) WHERE b.status <> 'dissolved' RETURN [b.id, b.status] } AS blocks
