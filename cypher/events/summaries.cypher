// The summaries of these events.
// $ids.
UNWIND $ids AS id
MATCH (t:KGSummary {id: id})
RETURN id, t.summary AS summary
