// Delete some relationships of events, and make others.
// $deleted: {start: an event's id, nodes: element ids}. By those alone, a small graph's plan would scan all.
// $rows: {type, start: an event's id, end: another's or a shared node's key, properties}.
CALL () {
  UNWIND $deleted AS row
  MATCH (e:KGEvent {id: row.start})-[r]->() USING INDEX SEEK e:KGEvent(id) WHERE elementId(r) IN row.nodes
  DELETE r
}
UNWIND $rows AS row
MATCH (e:KGEvent {id: row.start}) USING INDEX SEEK e:KGEvent(id)
CALL (row) {
  MATCH (n:KGShared {key: row.end}) USING INDEX SEEK n:KGShared(key) RETURN n
  UNION ALL
  MATCH (n:KGEvent {id: row.end}) USING INDEX SEEK n:KGEvent(id) RETURN n
}
WITH collect({start: e, end: n, row: row}) AS found
UNWIND found AS one
WITH one.start AS e, one.end AS n, one.row AS row
CREATE (e)-[r:$(row.type)]->(n)
SET r = row.properties
