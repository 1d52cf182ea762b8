// The walk matrix: how much of the weight that starts at entity type a is at trigger type d after $length steps.
// Each step follows an edge in proportion to its weight. No meta-path is listed, so any odd length will do.
// $build: the `build` of a :Network. $length: an odd number of edges.

// Per node, in the order of `position`: [the neighbour's position, the chance of stepping there].
CALL () {
  MATCH (e:KGEntity {build: $build})
  WITH e ORDER BY e.position
  RETURN collect([(e)-[r:CO_OCCURS]->(t:KGTrigger) | [t.position, 1.0 * r.weight / e.degree]]) AS from_entities
}
CALL () {
  MATCH (t:KGTrigger {build: $build})
  WITH t ORDER BY t.position
  RETURN collect([(t)<-[r:CO_OCCURS]-(e:KGEntity) | [e.position, 1.0 * r.weight / t.degree]]) AS from_triggers,
         collect(t.type) AS trigger_types
}
MATCH (d:KGNodeType {build: $build, kind: 'trigger'})
// Backwards, layer by layer: each node's chance of being at type d after the remaining steps.
WITH d.name AS trigger_type,
     reduce(chance = [y IN trigger_types | CASE y WHEN d.name THEN 1.0 ELSE 0.0 END], layer IN range(1, $length) |
       [steps IN CASE layer % 2 WHEN 1 THEN from_entities ELSE from_triggers END |
         reduce(total = 0.0, step IN steps | total + step[1] * chance[step[0]])]) AS chances
CALL (chances) {
  MATCH (e:KGEntity {build: $build})
  RETURN e.type AS entity_type, sum(e.degree * chances[e.position]) AS value
}
RETURN entity_type, trigger_type, value
