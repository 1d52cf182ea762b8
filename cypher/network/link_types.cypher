// Sum the edges of a build into its type-level network.
// $build: the id of the build.
MATCH (e:KGEntity {build: $build})-[r:CO_OCCURS]->(t:KGTrigger)
WITH e.type AS a, t.type AS d, sum(r.weight) AS weight, count(*) AS edges
MATCH (source:KGNodeType {build: $build, kind: 'entity', name: a})
MATCH (target:KGNodeType {build: $build, kind: 'trigger', name: d})
MERGE (source)-[link:TYPE_CO_OCCURS]->(target)
SET link.weight = weight, link.edges = edges
