// Delete events that have no report left. Their ids, those that led to them, and their alerts pass on.
// $rows: {id, to}: `to` is another event's id, or that of a template which a correction may write again.
UNWIND $rows AS row
CALL (row) { MATCH (r:KGRedirect {to: row.id}) USING INDEX r:KGRedirect(to) SET r.to = row.to }
CALL (row) {
  MATCH (a:KGAlert {event: row.id}) USING INDEX a:KGAlert(event)
  MERGE (copy:KGAlert {event: row.to, follower: a.follower}) SET copy:KG
}
CALL (row) { MATCH (t:KGSummary {id: row.id}) DELETE t }
CALL (row) { MATCH (e:KGEvent {id: row.id}) DETACH DELETE e }
MERGE (r:KGRedirect {id: row.id})
SET r:KG, r.to = row.to
