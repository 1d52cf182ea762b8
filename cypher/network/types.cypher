// The entity and trigger types of a build. An entity type lists the trigger types that it occurs with.
// $build: the `build` of a :Network.
MATCH (y:KGNodeType {build: $build})
RETURN y.kind AS kind, y.name AS name,
       [(y)-[:TYPE_CO_OCCURS]->(other:KGNodeType) | other.name] AS occurs_with
ORDER BY name
