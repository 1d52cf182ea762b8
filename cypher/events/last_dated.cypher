// Before matching.cypher: the events up to a day, from an index that by_date.cypher can walk.
// $before: a string that sorts after that day.
MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(day) WHERE e.day < $before
