// The actors with a spelling, and the locations with some keys, each with the names and keys of those above it.
// $spellings. $keys.
CALL () {
  MATCH (n:KGActor) WHERE n.spelling IN $spellings RETURN n
  UNION
  MATCH (n:KGShared) WHERE n.key IN $keys RETURN n
}
RETURN n.key AS key, n.name AS name, coalesce(n.kind, 'actor') AS type,
       COUNT { (n)<-[:INVOLVES|LOCATED_IN]-() } AS degree,
       COLLECT { MATCH path = (n)-[:PART_OF*]->(above:KGShared) RETURN above {.key, .name} AS one ORDER BY length(path) } AS above
ORDER BY degree DESC, key
