// The meta-paths of up to three edges from some nodes to others. No path visits a node twice.
// A path weighs the product of its edges' `spread` ^ -$damping. `dwpc` sums that, and `best` is the heaviest.
// $ends: {sources, targets}, lists of the `key` of nodes. In a map, as Neo4j plans anew for each size of list.
// $length: the most edges. $damping: such as 0.4.
UNWIND $ends.sources AS source
MATCH (a:KGEntity|KGTrigger {key: source})
UNWIND [key IN $ends.targets WHERE key <> source] AS target
MATCH (b:KGEntity|KGTrigger {key: target})
CALL (a, b) {
  MATCH (a)-[r:CO_OCCURS]-(b)
  RETURN [] AS inner, 1.0 * r.spread AS spread
  UNION ALL
  WITH a, b WHERE $length >= 2 AND (a:KGEntity) = (b:KGEntity)
  MATCH (a)-[r:CO_OCCURS]-(u)-[s:CO_OCCURS]-(b)
  RETURN [u] AS inner, 1.0 * r.spread * s.spread AS spread
  UNION ALL
  // Each edge is the middle of one path at most. The two ends' neighbourhoods meet at v.
  WITH a, b WHERE $length >= 3 AND (a:KGEntity) <> (b:KGEntity)
  CALL (a, b) {
    MATCH (a)-[r:CO_OCCURS]-(u)-[s:CO_OCCURS]-(v) WHERE u <> b
    RETURN v, [u, r, s] AS head, null AS last
    UNION ALL
    MATCH (b)-[last:CO_OCCURS]-(v)
    RETURN v, null AS head, last
  }
  WITH v, collect(head) AS heads, max(last.spread) AS last WHERE last IS NOT NULL
  UNWIND heads AS head
  RETURN [head[0], v] AS inner, 1.0 * head[1].spread * head[2].spread * last AS spread
}
WITH a, b, [n IN inner | n.type] AS types, count(*) AS count, sum(spread ^ -$damping) AS dwpc,
     min([spread, [n IN inner | n.key]])[1] AS best
RETURN [a.type] + types + [b.type] AS types, count, dwpc, [a.key] + best + [b.key] AS best
