// The entities and triggers that have a text, heaviest first.
// $build: the `build` of a :Network. $text: case-folded, with single spaces.
CALL () {
  MATCH (n:KGEntity {build: $build, text: $text}) RETURN n, 'entity' AS kind
  UNION ALL
  MATCH (n:KGTrigger {build: $build, text: $text}) RETURN n, 'trigger' AS kind
}
RETURN n.key AS key, kind, n.type AS type
ORDER BY n.degree DESC, kind, type
