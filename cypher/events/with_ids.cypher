// Before matching.cypher: only these events.
// $ids.
MATCH (e:KGEvent) USING INDEX e:KGEvent(id) WHERE e.id IN $ids
