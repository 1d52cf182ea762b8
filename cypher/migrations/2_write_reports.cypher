// Give format 1 templates their reports, which wait for the linker.
// $rows: {node: a template's element id, origin, report: its properties}.
UNWIND $rows AS row
MATCH (a:KGArticle)-[:REPORTS]->(t) WHERE elementId(t) = row.node
CREATE (t)<-[:FROM]-(r:KG:KGReport)
SET r = row.report, r.digest = a.digest, r.waiting = row.report.order, r.marked = 0, t.origin = row.origin
REMOVE t.account, t.sighting, t.unlinked
