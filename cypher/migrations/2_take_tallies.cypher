// Delete some format 1 tallies, and return the ids of their events.
// $limit.
MATCH (t:KGTally)
WITH t, t.id AS id LIMIT $limit
DELETE t
RETURN id
