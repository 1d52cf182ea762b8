// The id of the event that has an id, or has taken it over.
// $id.
OPTIONAL MATCH (r:KGRedirect {id: $id})
WITH coalesce(r.to, $id) AS id
MATCH (e:KGEvent {id: id})
RETURN e.id AS key, e.title AS name, e.type AS type, e.day AS day
