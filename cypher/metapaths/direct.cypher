// The direct matrix M: the weight of all edges between entity type a and trigger type d. Zeros are left out.
// $build: the `build` of a :Network.
MATCH (e:KGEntity {build: $build})-[r:CO_OCCURS]->(t:KGTrigger)
RETURN e.type AS entity_type, t.type AS trigger_type, sum(r.weight) AS value
