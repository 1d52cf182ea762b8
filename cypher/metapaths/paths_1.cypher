// The meta-paths a-b, best first.
// `count` is the number of walks that follow one, and `probability` the chance that a walk from type a does.
// $build: the `build` of a :Network. $order: 'count' or 'probability'. $top: how many to return.
MATCH (a:KGNodeType {build: $build})-[link:TYPE_CO_OCCURS]->(b:KGNodeType)
RETURN [a.name, b.name] AS types, link.edges AS count, 1.0 * link.weight / a.degree AS probability
ORDER BY CASE $order WHEN 'count' THEN count ELSE probability END DESC, types
LIMIT $top
