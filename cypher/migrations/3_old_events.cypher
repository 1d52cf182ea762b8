// The ids of the events that are still in format 2. No parameters.
MATCH (e:KGEvent) WHERE e.numbered IS NOT NULL AND e.terms IS NOT NULL AND e.numbers IS NOT NULL
RETURN e.id AS id
