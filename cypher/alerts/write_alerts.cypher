// Record what a follower was told of events. It holds too for those that they have taken over, since a merge can be undone.
// $follower: its key. $rows: {id, note}.
UNWIND $rows AS row
CALL (row) {
  MATCH (r:KGRedirect {to: row.id}) USING INDEX SEEK r:KGRedirect(to)
  MATCH (a:KGAlert {event: r.id}) USING INDEX SEEK a:KGAlert(event) WHERE a.follower = $follower
  SET a.note = row.note
}
MERGE (a:KGAlert {event: row.id, follower: $follower})
SET a:KG, a.note = row.note
