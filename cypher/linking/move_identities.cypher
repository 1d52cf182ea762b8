// Record the parts of identities, and return the linked reports that have them.
// $rows: {id, part}.
UNWIND $rows AS row
CALL (row) { MATCH (i:KGIdentity {id: row.id}) USING INDEX SEEK i:KGIdentity(id) SET i.part = row.part }
MATCH (r:KGReport {identity: row.id}) USING INDEX SEEK r:KGReport(identity)
RETURN elementId(r) AS node, r.record AS record, r.part AS part, r.group AS group, r.identity AS identity, r.is_news AS is_news
