// Delete a build in batches, its types last. In Neo4j Browser, put :auto in front.
// $build: the id of the build.
CALL () {
  MATCH (n:KGEntity {build: $build}) RETURN n
  UNION ALL
  MATCH (n:KGTrigger {build: $build}) RETURN n
  UNION ALL
  MATCH (n:KGMetaPath {build: $build}) RETURN n
  UNION ALL
  MATCH (n:KGNodeType {build: $build}) RETURN n
}
CALL (n) { DETACH DELETE n } IN TRANSACTIONS OF 1000 ROWS
