// How many events there are of each type. No parameters.
MATCH (e:KGEvent)
RETURN e.type AS type, count(e) AS events ORDER BY type
