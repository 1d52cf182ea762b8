// The edges between pairs of nodes, with their sentences.
// $pairs: [[the `key` of a node, the `key` of a neighbour]].
UNWIND $pairs AS pair
MATCH (a:KGEntity|KGTrigger {key: pair[0]})
MATCH (b:KGEntity|KGTrigger {key: pair[1]})
MATCH (a)-[r:CO_OCCURS]-(b)
RETURN pair, a.text AS source, b.text AS target, r.examples AS examples, r.documents AS documents
