// After matching.cypher: how many there are.
RETURN count(e) AS total
