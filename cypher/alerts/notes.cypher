// What a follower has been told of an event, or of any that has been merged with it.
// $follower: its key. $id: the event's, which may have been taken over since it was read.
OPTIONAL MATCH (r:KGRedirect {id: $id})
WITH coalesce(r.to, $id) AS event
UNWIND [event] + COLLECT { MATCH (r:KGRedirect {to: event}) USING INDEX SEEK r:KGRedirect(to) RETURN r.id } AS id
MATCH (a:KGAlert {event: id}) USING INDEX SEEK a:KGAlert(event) WHERE a.follower = $follower
RETURN coalesce(a.note, '{}') AS note
