// Make the shared nodes that do not exist yet.
// $rows: {key, labels, properties, part_of: a key or null}, each after the one that it is part of.
UNWIND $rows AS row
WITH row WHERE NOT EXISTS { MATCH (n:KGShared {key: row.key}) USING INDEX SEEK n:KGShared(key) }
CREATE (n:KG:KGShared:$(row.labels))
SET n = row.properties, n.key = row.key
WITH collect({node: n, part_of: row.part_of}) AS made
UNWIND made AS one
WITH one.node AS n, one.part_of AS key
MATCH (above:KGShared {key: key}) USING INDEX SEEK above:KGShared(key)
CREATE (n)-[:PART_OF]->(above)
