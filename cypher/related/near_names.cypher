// The names of a few actors whose spelling starts so, the most involved first.
// $prefix.
MATCH (n:KGActor) WHERE n.spelling STARTS WITH $prefix
WITH n LIMIT 200
RETURN n.name AS name ORDER BY COUNT { (n)<-[:INVOLVES]-() } DESC, name LIMIT 5
