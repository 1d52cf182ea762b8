// Withdraw a correction, and return it.
// $id: its own.
MATCH (r:KGReport {correction: $id}) USING INDEX SEEK r:KGReport(correction) WHERE r.withdrawn IS NULL
SET r.withdrawn = true, r.waiting = r.order, r.marked = timestamp()
RETURN r.record AS record
