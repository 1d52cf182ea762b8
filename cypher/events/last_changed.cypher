// Before matching.cypher: the events that changed lately, from an index that by_change.cypher can walk.
// $filter.changed: a time in milliseconds, or null.
MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(updated) WHERE e.updated >= coalesce($filter.changed, 0)
