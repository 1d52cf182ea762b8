// An event with the reports of its articles and records, in their order.
// $id: its own, or one that it has taken over.
OPTIONAL MATCH (r:KGRedirect {id: $id})
WITH coalesce(r.to, $id) AS id
MATCH (e:KGEvent {id: id})
RETURN e.id AS id, e.type AS type, COLLECT {
  MATCH (r:KGReport) USING INDEX SEEK r:KGReport(group, order)
  WHERE r.group = e.group AND r.order >= '' AND r.withdrawn IS NULL
  OPTIONAL MATCH (r)-[:FROM]->(:KGTemplate)<-[:REPORTS]-(a:KGArticle)
  RETURN {record: r.record, names: [r.source, a.id, a.url]} AS member ORDER BY r.order
} AS members
