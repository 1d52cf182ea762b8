// The paper's matrix at length 3: the sum of log(1 + R) over the meta-paths a-b-c-d, for each a and d.
// A step from x scores its weight over the number of x's neighbours of the next type. R sums the product of the
// steps over all walks. No walk is listed: the sum factors around the trigger of type b.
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
MATCH (b:KGNodeType {build: $build, kind: 'trigger'})
CALL (b, profiles) {
  MATCH (t:KGTrigger {build: $build, type: b.name})
  // The score of all steps a-t.
  CALL (t, profiles) {
    MATCH (t)<-[r:CO_OCCURS]-(e:KGEntity)
    WITH e.type AS a, sum(1.0 * r.weight / [p IN profiles[e.position] WHERE p.type = t.type][0].n) AS score
    RETURN collect({a: a, score: score}) AS heads
  }
  // The score of all walks t-c-d.
  CALL (t, profiles) {
    MATCH (t)<-[r:CO_OCCURS]-(e:KGEntity)
    WITH e.type AS c, collect({weight: r.weight, position: e.position}) AS edges
    UNWIND edges AS edge
    UNWIND profiles[edge.position] AS p
    RETURN c, p.type AS d, sum(edge.weight * p.score / size(edges)) AS tail
  }
  UNWIND heads AS head
  RETURN head.a AS a, c, d, sum(head.score * tail) AS reach
}
RETURN a AS entity_type, d AS trigger_type, sum(log(1 + reach)) AS value
