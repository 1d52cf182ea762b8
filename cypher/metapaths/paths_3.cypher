// The meta-paths a-b-c-d, best first. No walk is listed: the sums factor around the trigger of type b.
// `count` is the number of walks that follow one, and `probability` the chance that a walk from type a does.
// $build: the `build` of a :Network. $order: 'count' or 'probability'. $top: how many to return.

CALL () {
  // Per entity, in the order of `position`, and per trigger type: its neighbours, and the chance of that step.
  CALL () {
    MATCH (e:KGEntity {build: $build})
    WITH e, COLLECT {
      MATCH (e)-[r:CO_OCCURS]->(t:KGTrigger)
      WITH t.type AS type, count(*) AS n, sum(1.0 * r.weight / e.degree) AS chance
      RETURN {type: type, n: n, chance: chance}
    } AS profile ORDER BY e.position
    RETURN collect(profile) AS profiles
  }
  // A walk starts at an entity of its type in proportion to the weighted degree.
  CALL () {
    MATCH (a:KGNodeType {build: $build, kind: 'entity'})
    RETURN collect({type: a.name, degree: a.degree}) AS starts
  }
  MATCH (b:KGNodeType {build: $build, kind: 'trigger'})
  CALL (b, starts, profiles) {
    MATCH (t:KGTrigger {build: $build, type: b.name})
    // All steps a-t.
    CALL (t, starts) {
      MATCH (t)<-[r:CO_OCCURS]-(e:KGEntity)
      WITH e.type AS a, count(*) AS n, sum(r.weight) AS weight
      RETURN collect({a: a, n: n, chance: 1.0 * weight / [s IN starts WHERE s.type = a][0].degree}) AS heads
    }
    // All walks t-c-d.
    CALL (t, profiles) {
      MATCH (t)<-[r:CO_OCCURS]-(e:KGEntity)
      WITH e.type AS c, e.position AS position, 1.0 * r.weight / t.degree AS step
      UNWIND profiles[position] AS p
      RETURN c, p.type AS d, sum(p.n) AS n, sum(step * p.chance) AS chance
    }
    UNWIND heads AS head
    RETURN head.a AS a, c, d, sum(head.n * n) AS count, sum(head.chance * chance) AS probability
  }
  RETURN [a, b.name, c, d] AS types, count, probability
  // An empty branch. Rows leave a union without the lists above, whose size the sort would charge to each row.
  UNION ALL
  UNWIND [] AS types RETURN types, 0 AS count, 0.0 AS probability
}
RETURN types, count, probability
ORDER BY CASE $order WHEN 'count' THEN count ELSE probability END DESC, types
LIMIT $top
