// After matching.cypher: how many there are.
// $most: counting stops there.
WITH e LIMIT $most
RETURN count(e) AS total
