// Before matching.cypher: only these events.
// $ids.
MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(id) WHERE e.id IN $ids
