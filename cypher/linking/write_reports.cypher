// Record where reports belong. One that was withdrawn since it was read goes on waiting.
// $rows: {node: an element id, properties}. $withdrawn: the element ids of those to delete.
CALL () { UNWIND $withdrawn AS node MATCH (r) WHERE elementId(r) = node DETACH DELETE r }
UNWIND $rows AS row
MATCH (r) WHERE elementId(r) = row.node
CALL (r, row) {
  SET r += row.properties
  SET r.waiting = CASE WHEN r.withdrawn THEN r.order END
}
