// The stored identities with these ids, each with whether a report has it other than those named.
// $ids. $withdrawn: element ids of reports.
UNWIND $ids AS id
MATCH (i:KGIdentity {id: id}) USING INDEX SEEK i:KGIdentity(id)
WITH DISTINCT id, i.record AS record, i.part AS part
RETURN id, record, part, EXISTS {
  MATCH (r:KGReport {identity: id}) USING INDEX SEEK r:KGReport(identity) WHERE NOT elementId(r) IN $withdrawn
} AS is_used
