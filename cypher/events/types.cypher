// How many events there are of each type.
// $all: whether recalled and doubtful ones count too.
MATCH (e:KGEvent) WHERE $all OR e.listed
RETURN e.type AS type, count(e) AS events ORDER BY type
