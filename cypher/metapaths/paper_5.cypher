// The paper's matrix at length 5: the sum of log(1 + R) over the meta-paths a-b-c-d-x-y, for each a and y.
// R is as in paper_3.cypher. Here the sum factors around the entity of type c.
// $build: the `build` of a :Network.

// Per entity, in the order of `position`, and per trigger type: how many neighbours, and their mean weight.
CALL () {
  MATCH (e:KGEntity {build: $build})
  WITH e, COLLECT {
    MATCH (e)-[r:CO_OCCURS]->(t:KGTrigger)
    WITH t.type AS type, count(*) AS n, avg(r.weight) AS score
    RETURN {type: type, n: n, score: score}
  } AS profile ORDER BY e.position
  RETURN collect(profile) AS profiles
}
// Per trigger t, in the order of `position`: the score of all steps a-t, and of all walks t-x-y.
CALL (profiles) {
  MATCH (t:KGTrigger {build: $build})
  CALL (t, profiles) {
    MATCH (t)<-[r:CO_OCCURS]-(e:KGEntity)
    WITH e.type AS a, count(*) AS n,
         sum(1.0 * r.weight / [p IN profiles[e.position] WHERE p.type = t.type][0].n) AS score
    RETURN collect({a: a, n: n, score: score}) AS arrival
  }
  CALL (t, profiles) {
    MATCH (t)<-[r:CO_OCCURS]-(e:KGEntity)
    WITH e.type AS x, collect({weight: r.weight, position: e.position}) AS edges
    UNWIND edges AS edge
    UNWIND profiles[edge.position] AS p
    WITH x, p.type AS y, sum(edge.weight * p.score / size(edges)) AS score
    RETURN collect({x: x, y: y, score: score}) AS departure
  }
  WITH t, arrival, departure ORDER BY t.position
  RETURN collect(arrival) AS arrivals, collect(departure) AS departures
}
// One pair c-d at a time, which bounds the memory.
MATCH (c:KGNodeType {build: $build})-[:TYPE_CO_OCCURS]->(d:KGNodeType)
CALL (c, d, arrivals, departures) {
  MATCH (e:KGEntity {build: $build, type: c.name})
  WITH e, COUNT { (e)-[:CO_OCCURS]->(:KGTrigger {type: d.name}) } AS n
  WHERE n > 0
  // The score of all walks a-b-e.
  CALL (e, arrivals) {
    MATCH (e)-[r:CO_OCCURS]->(t:KGTrigger)
    WITH t, 1.0 * r.weight / [p IN arrivals[t.position] WHERE p.a = e.type][0].n AS step
    UNWIND arrivals[t.position] AS p
    WITH p.a AS a, t.type AS b, sum(p.score * step) AS score
    RETURN collect({a: a, b: b, score: score}) AS heads
  }
  // The score of all walks e-d-x-y.
  CALL (e, d, n, departures) {
    MATCH (e)-[r:CO_OCCURS]->(t:KGTrigger {type: d.name})
    UNWIND departures[t.position] AS p
    RETURN p.x AS x, p.y AS y, sum(r.weight * p.score / n) AS tail
  }
  UNWIND heads AS head
  RETURN head.a AS a, head.b AS b, x, y, sum(head.score * tail) AS reach
}
RETURN a AS entity_type, y AS trigger_type, sum(log(1 + reach)) AS value
