// Record what a follower was told of events. That replaces what it knew of those that they have taken over.
// $follower: its key. $rows: {id, note}.
UNWIND $rows AS row
CALL (row) {
  MATCH (r:KGRedirect {to: row.id}) USING INDEX r:KGRedirect(to)
  MATCH (a:KGAlert {event: r.id}) USING INDEX a:KGAlert(event) WHERE a.follower = $follower
  DELETE a
}
MERGE (a:KGAlert {event: row.id, follower: $follower})
SET a:KG, a.note = row.note
