// After matching.cypher: the events. No parameters.
RETURN e.id AS id, e.record AS record, e.updated AS updated
