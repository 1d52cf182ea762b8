// The meta-paths a-u-m-v-b from some nodes to others. No path visits a node twice, and none is listed:
// the sums factor around m, and the walks with u = v are then taken away.
// A path weighs the product of its edges' `spread` ^ -$damping. `dwpc` sums that, and `best` is the heaviest.
// $ends: {sources, targets}, lists of the `key` of nodes. In a map, as Neo4j plans anew for each size of list.
// $damping: such as 0.4.
UNWIND $ends.sources + $ends.targets AS key
MATCH (end:KGEntity|KGTrigger {key: key})
WITH collect(DISTINCT end) AS ends
CALL (ends) {
  // The halves that reach m from each end, by the type that they pass. The two best will do, as u <> v.
  UNWIND ends AS end
  WITH end, end.key IN $ends.sources AS is_source, end.key IN $ends.targets AS is_target
  MATCH (end)-[r:CO_OCCURS]-(via)-[s:CO_OCCURS]-(m)
  WITH m, end, is_source, is_target, via, (1.0 * r.spread * s.spread) ^ -$damping AS weight
  ORDER BY weight DESC
  WITH m, end, is_source, is_target, via.type AS type,
       count(*) AS n, sum(weight) AS total, collect([weight, via.key])[..2] AS best
  WITH m, is_source, is_target, {end: end, type: type, n: n, total: total, best: best} AS half
  WITH m, collect(CASE WHEN is_source THEN half END) AS heads, collect(CASE WHEN is_target THEN half END) AS tails
  UNWIND heads AS head
  UNWIND [tail IN tails WHERE tail.end <> head.end] AS tail
  RETURN head.end AS a, tail.end AS b, [head.type, m.type, tail.type] AS inner,
         head.n * tail.n AS n, head.total * tail.total AS weight,
         reduce(best = [0], u IN head.best | reduce(best = best, v IN tail.best |
           CASE WHEN u[1] <> v[1] AND u[0] * v[0] > best[0] THEN [u[0] * v[0], u[1], m.key, v[1]] ELSE best END)) AS best
  UNION ALL
  UNWIND ends AS end
  MATCH (end)-[edge:CO_OCCURS]-(u)
  WITH u, collect(CASE WHEN end.key IN $ends.sources THEN {end: end, spread: edge.spread} END) AS heads,
          collect(CASE WHEN end.key IN $ends.targets THEN {end: end, spread: edge.spread} END) AS tails
  UNWIND heads AS head
  UNWIND [tail IN tails WHERE tail.end <> head.end] AS tail
  WITH head.end AS a, u, tail.end AS b, 1.0 * head.spread * tail.spread AS outer
  MATCH (u)-[s:CO_OCCURS]-(m) WHERE m <> a AND m <> b
  RETURN a, b, [u.type, m.type, u.type] AS inner,
         -1 AS n, -((outer * s.spread * s.spread) ^ -$damping) AS weight, null AS best
}
WITH a, b, inner, sum(n) AS count, sum(weight) AS dwpc, max(best) AS best WHERE count > 0
RETURN [a.type] + inner + [b.type] AS types, count, dwpc, [a.key] + best[1..] + [b.key] AS best
