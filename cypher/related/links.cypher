// The links of some events to actors and, if asked, to locations. `own` and `other` count each end's links of that type.
// $ids. $locations: a boolean.
UNWIND $ids AS id
MATCH (e:KGEvent {id: id}) USING INDEX SEEK e:KGEvent(id)
MATCH (e)-[r:INVOLVES|LOCATED_IN]->(n:KGShared) WHERE $locations OR r:INVOLVES
RETURN id AS event, {key: n.key, name: n.name, type: coalesce(n.kind, 'actor')} AS node,
       elementId(r) AS relationship, coalesce(r.role, 'located in') AS relation,
       CASE WHEN r:INVOLVES THEN COUNT { (e)-[:INVOLVES]->() } ELSE COUNT { (e)-[:LOCATED_IN]->() } END AS own,
       CASE WHEN r:INVOLVES THEN COUNT { (n)<-[:INVOLVES]-() } ELSE COUNT { (n)<-[:LOCATED_IN]-() } END AS other
ORDER BY relation
