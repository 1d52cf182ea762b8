// The slots of each type of event. No parameters.
MATCH (e:KGEvent)
RETURN DISTINCT e.type AS type, e.slots AS slots ORDER BY type, size(slots) DESC, slots
