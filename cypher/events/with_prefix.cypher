// A few of the events whose id, or an id that they have taken over, starts with some characters.
// $prefix.
CALL () {
  MATCH (e:KGEvent) WHERE e.id STARTS WITH $prefix RETURN e.id AS id, e.id AS event
  UNION
  MATCH (r:KGRedirect) WHERE r.id STARTS WITH $prefix RETURN r.id AS id, r.to AS event
}
WITH event, min(id) AS id
RETURN id ORDER BY id LIMIT 4
