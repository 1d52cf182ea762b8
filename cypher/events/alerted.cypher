// A row if a follower has been told of an event, or of the one that has taken it over.
// $follower: its key. $id: the event's.
OPTIONAL MATCH (r:KGRedirect {id: $id})
WITH coalesce(r.to, $id) AS event
MATCH (a:KGAlert {event: event}) USING INDEX a:KGAlert(event) WHERE a.follower = $follower
RETURN event LIMIT 1
