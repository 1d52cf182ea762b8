// Each node of a network with its neighbours and its meta-path profile: the chance that a random walk from it
// is at each type after one step (`near`) and after two (`far`).
// $build: the `build` of a :Network.
CALL () {
  MATCH (e:KGEntity {build: $build})
  WITH e, COLLECT {
    MATCH (e)-[r:CO_OCCURS]->(t) WITH t.type AS type, sum(1.0 * r.weight / e.degree) AS p RETURN [type, p]
  } AS near ORDER BY e.position
  RETURN collect(near) AS entities
}
CALL () {
  MATCH (t:KGTrigger {build: $build})
  WITH t, COLLECT {
    MATCH (t)<-[r:CO_OCCURS]-(e) WITH e.type AS type, sum(1.0 * r.weight / t.degree) AS p RETURN [type, p]
  } AS near ORDER BY t.position
  RETURN collect(near) AS triggers
}
CALL (entities, triggers) {
  MATCH (n:KGEntity {build: $build}) RETURN n, false AS is_trigger, entities AS own, triggers AS other
  UNION ALL
  MATCH (n:KGTrigger {build: $build}) RETURN n, true AS is_trigger, triggers AS own, entities AS other
}
RETURN n.text AS text, n.type AS type, is_trigger, n.mentions AS mentions, n.degree AS degree,
  own[n.position] AS near,
  COLLECT {
    MATCH (n)-[r:CO_OCCURS]-(m) UNWIND other[m.position] AS step
    WITH step[0] AS type, sum(step[1] * r.weight / n.degree) AS p RETURN [type, p]
  } AS far,
  [(n)-[r:CO_OCCURS]-(m) | [m.text, r.weight]] AS neighbours
