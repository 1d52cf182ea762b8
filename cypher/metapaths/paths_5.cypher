// The meta-paths a-b-c-d-x-y, best first. No walk is listed: the sums factor around the entity of type c.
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
  // Per trigger t, in the order of `position`: all steps a-t, and all walks t-x-y.
  CALL (starts, profiles) {
    MATCH (t:KGTrigger {build: $build})
    CALL (t, starts) {
      MATCH (t)<-[r:CO_OCCURS]-(e:KGEntity)
      WITH e.type AS a, count(*) AS n, sum(r.weight) AS weight
      RETURN collect({a: a, n: n, chance: 1.0 * weight / [s IN starts WHERE s.type = a][0].degree}) AS arrival
    }
    CALL (t, profiles) {
      MATCH (t)<-[r:CO_OCCURS]-(e:KGEntity)
      WITH e.type AS x, e.position AS position, 1.0 * r.weight / t.degree AS step
      UNWIND profiles[position] AS p
      WITH x, p.type AS y, sum(p.n) AS n, sum(step * p.chance) AS chance
      RETURN collect({x: x, y: y, n: n, chance: chance}) AS departure
    }
    WITH t, arrival, departure ORDER BY t.position
    RETURN collect(arrival) AS arrivals, collect(departure) AS departures
  }
  // One pair c-d at a time, which bounds the memory.
  MATCH (c:KGNodeType {build: $build})-[:TYPE_CO_OCCURS]->(d:KGNodeType)
  CALL (c, d, arrivals, departures) {
    MATCH (e:KGEntity {build: $build, type: c.name})
    WHERE EXISTS { (e)-[:CO_OCCURS]->(:KGTrigger {type: d.name}) }
    // All walks a-b-e.
    CALL (e, arrivals) {
      MATCH (e)-[r:CO_OCCURS]->(t:KGTrigger)
      WITH t.type AS b, t.position AS position, 1.0 * r.weight / t.degree AS step
      UNWIND arrivals[position] AS p
      WITH p.a AS a, b, sum(p.n) AS n, sum(p.chance * step) AS chance
      RETURN collect({a: a, b: b, n: n, chance: chance}) AS heads
    }
    // All walks e-d-x-y.
    CALL (e, d, departures) {
      MATCH (e)-[r:CO_OCCURS]->(t:KGTrigger {type: d.name})
      WITH t.position AS position, 1.0 * r.weight / e.degree AS step
      UNWIND departures[position] AS p
      RETURN p.x AS x, p.y AS y, sum(p.n) AS n, sum(step * p.chance) AS chance
    }
    UNWIND heads AS head
    RETURN head.a AS a, head.b AS b, x, y, sum(head.n * n) AS count, sum(head.chance * chance) AS probability
  }
  RETURN [a, b, c.name, d.name, x, y] AS types, count, probability
  // An empty branch. Rows leave a union without the lists above, whose size the sort would charge to each row.
  UNION ALL
  UNWIND [] AS types RETURN types, 0 AS count, 0.0 AS probability
}
RETURN types, count, probability
ORDER BY CASE $order WHEN 'count' THEN count ELSE probability END DESC, types
LIMIT $top
