// Link the templates and records of some reports to their events. A report is locked before its template.
// $reports: {node: a report's element id, id: its event's}. $groups: {group, id}, for all of a group's reports.
CALL () {
  UNWIND $reports AS row
  MATCH (r) WHERE elementId(r) = row.node
  RETURN r, row.id AS id
  UNION
  UNWIND $groups AS row
  MATCH (r:KGReport) USING INDEX SEEK r:KGReport(group, order) WHERE r.group = row.group AND r.order >= ''
  RETURN r, row.id AS id
}
CALL (r, id) {
  SET r.type = r.type
  WITH r, id
  MATCH (r)-[:FROM]->(t:KGTemplate|KGRecord), (e:KGEvent {id: id}) USING INDEX SEEK e:KGEvent(id)
  WITH e, t, [(t)-[d:DESCRIBES]->(:KGEvent) | d] AS old
  WHERE none(d IN old WHERE endNode(d) = e)
  FOREACH (d IN old | DELETE d)
  CREATE (t)-[:DESCRIBES]->(e)
}
