// The nodes of the same type that are most like a node, by PathSim over paths of two edges:
// 2 M(a, b) / (M(a, a) + M(b, b)), where M sums the products of the two edges' weights.
// $source: the `key` of a node. $via: the only type that a path may pass, or null. $top: how many to return.
MATCH (a:KGEntity|KGTrigger {key: $source})
CALL (a) {
  MATCH (a)-[r:CO_OCCURS]-(u) WHERE $via IS NULL OR u.type = $via
  RETURN sum(r.weight * r.weight) AS own
}
MATCH (a)-[r:CO_OCCURS]-(u)-[s:CO_OCCURS]-(b) WHERE ($via IS NULL OR u.type = $via) AND b.type = a.type
WITH own, b, sum(r.weight * s.weight) AS both, count(*) AS shared,
     min([-r.weight * s.weight, u.degree, u.text, u.key])[3] AS via
CALL (b) {
  MATCH (b)-[s:CO_OCCURS]-(u) WHERE $via IS NULL OR u.type = $via
  RETURN sum(s.weight * s.weight) AS other
}
RETURN b.text AS text, b.type AS type, 2.0 * both / (own + other) AS pathsim, shared, [$source, via, b.key] AS best
ORDER BY pathsim DESC, shared DESC, text
LIMIT $top
