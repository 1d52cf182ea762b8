// Store new versions of records, each with its report for the linker to find, and withdraw their old reports.
// $rows: {record: its properties, report: its report's or null, ids: the keys of its ids}.
UNWIND $rows AS row
MERGE (c:KGRecord {key: row.record.key})
WITH row, c
CALL (c) {
  MATCH (old:KGReport)-[link:FROM]->(c)
  SET old.withdrawn = true, old.waiting = old.order, old.marked = timestamp()
  DELETE link
}
CALL (c) { MATCH (c)-[link:DESCRIBES]->(:KGEvent) DELETE link }
SET c:KG, c += row.record
FOREACH (key IN row.ids | MERGE (i:KGRecordId {key: key}) SET i.record = c.key)
WITH row, c WHERE row.report IS NOT NULL
CREATE (c)<-[:FROM]-(r:KG:KGReport)
SET r = row.report, r.waiting = row.report.order, r.marked = timestamp()
