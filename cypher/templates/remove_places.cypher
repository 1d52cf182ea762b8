// Delete those of these places that nothing is linked to any more.
// $keys: place keys, sorted.
UNWIND $keys AS key
MATCH (p:KGPlace {key: key})
SET p.name = p.name
WITH collect(p) AS locked
UNWIND locked AS p
WITH p WHERE NOT EXISTS { (p)--() }
DELETE p
