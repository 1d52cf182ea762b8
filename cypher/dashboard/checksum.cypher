// Two numbers that change whenever an event does. Only the index is read.
// $modulus: it keeps the sum small.
MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(updated) WHERE e.updated >= 0
RETURN count(*) AS events, sum(e.updated % $modulus) AS sum
