// The number of each event's node, and when it was written. Only the index is read. No parameters.
MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(updated) WHERE e.updated >= 0
RETURN collect(id(e)) AS nodes, collect(e.updated) AS stamps
