// Every entity and trigger of a build, for export.
// $build: the `build` of a :Network.
CALL () {
  MATCH (n:KGEntity {build: $build}) RETURN n, 'entity' AS kind
  UNION ALL
  MATCH (n:KGTrigger {build: $build}) RETURN n, 'trigger' AS kind
}
RETURN left(kind, 1) + n.position AS id, n.text AS label, kind, n.type AS type,
       n.mentions AS mentions, n.degree AS degree
ORDER BY kind, n.position
