// Delete events that have no report left, with the ids that led to them and their alerts.
// One whose former reports still wait for the linker stays for them. Their neighbours are marked for kg.connections.
// $ids.
UNWIND $ids AS id
MATCH (e:KGEvent {id: id})
SET e += {block: null, group: null, report_count: 0}
WITH e, id, COLLECT { MATCH (r:KGRedirect {to: id}) USING INDEX SEEK r:KGRedirect(to) RETURN r } AS redirects
WITH e, redirects, [id] + [r IN redirects | r.id] AS ids
WHERE NOT EXISTS { MATCH (r:KGReport) USING INDEX SEEK r:KGReport(former) WHERE r.former IN ids }
CALL (ids) { MATCH (a:KGAlert) USING INDEX SEEK a:KGAlert(event) WHERE a.event IN ids DELETE a }
FOREACH (r IN redirects | DELETE r)
FOREACH (n IN [(e)-->(n:KGShared) | n] + [(e)<-[:AFTERSHOCK_OF]-(n:KGEvent) | n] | SET n.unconnected = 0)
DETACH DELETE e
