// Record that a follower was told of events, and so of any that has taken them over since they were read.
// The linker's lock keeps a merge from slipping in between.
// $follower: its key. $ids: the events'.
MATCH (l:KGLinker) SET l.sequence = l.sequence
WITH count(l) AS locked
UNWIND $ids AS id
OPTIONAL MATCH (r:KGRedirect {id: id})
UNWIND [id, coalesce(r.to, id)] AS event
WITH DISTINCT event
MERGE (a:KGAlert {event: event, follower: $follower})
SET a:KG
