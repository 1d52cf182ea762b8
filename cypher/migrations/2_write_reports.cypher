// Give format 1 templates their reports.
// $rows: {node: a template's element id, report}.
UNWIND $rows AS row
MATCH (t) WHERE elementId(t) = row.node
SET t.report = row.report, t.profile = t.sighting
REMOVE t.account, t.sighting
