// Every edge of a build with one of its sentences, for export. `source` and `target` are ids of nodes.cypher.
// $build: the `build` of a :Network.
MATCH (e:KGEntity {build: $build})-[r:CO_OCCURS]->(t:KGTrigger)
WITH e, r, t ORDER BY e.position, t.position
RETURN 'e' + e.position AS source, 't' + t.position AS target, r.weight AS weight,
       e.text AS entity, e.type AS entity_type, t.text AS trigger, t.type AS trigger_type,
       r.examples[0] AS sentence, r.documents[0] AS document
