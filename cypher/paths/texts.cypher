// Every text of an entity or a trigger, heaviest first.
// $build: the `build` of a :Network.
CALL () {
  MATCH (n:KGEntity {build: $build}) RETURN n
  UNION ALL
  MATCH (n:KGTrigger {build: $build}) RETURN n
}
WITH n.text AS text, sum(n.degree) AS degree ORDER BY degree DESC, text
RETURN collect(text) AS texts
