// One event with its summary.
// $id: its own, or one that it has taken over.
OPTIONAL MATCH (r:KGRedirect {id: $id})
WITH coalesce(r.to, $id) AS id
MATCH (e:KGEvent {id: id}), (t:KGSummary {id: id})
RETURN e.record AS record, e.ambiguous AS ambiguous, e.updated AS updated, t.summary AS summary
