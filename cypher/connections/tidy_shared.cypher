// Give actors and publishers the name that their first 200 events use most, and delete the shared nodes that nothing needs.
// A user's own relationship keeps a node, and so those above it.
// $rows: {key, name}: the nodes that have gained an event under a name or, with none, lost one. The linker marks others.
CALL () {
  UNWIND $rows AS row
  MATCH (n:KGShared {key: row.key}) USING INDEX SEEK n:KGShared(key) WHERE row.name IS NULL OR row.name <> n.name
  RETURN n
  UNION
  MATCH (n:KGShared) USING INDEX SEEK n:KGShared(unconnected) WHERE n.unconnected >= 0 RETURN n
}
WITH collect(n) AS nodes
UNWIND nodes AS n
SET n.unconnected = null
WITH n
CALL (n) {
  WITH n WHERE NOT n:KGLocation
  MATCH (n)<-[r:INVOLVES|REPORTED_BY]-(:KGEvent)
  WITH n, r LIMIT 200
  WITH n, r.name AS name, count(*) AS uses ORDER BY uses DESC, size(name), name DESC LIMIT 1
  SET n.name = name
}
WITH n WHERE NOT EXISTS {
  MATCH (n)<-[:PART_OF*0..]-(part:KGShared)-[r]-(other) WHERE NOT (type(r) = 'PART_OF' AND other:KGShared)
}
WITH collect(n) AS unused
FOREACH (n IN unused | DETACH DELETE n)
