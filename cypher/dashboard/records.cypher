// The reports of an event's catalogue records.
// $id: the event's.
MATCH (e:KGEvent {id: $id})
MATCH (r:KGReport) USING INDEX SEEK r:KGReport(group, order)
WHERE r.group = e.group AND r.order >= '' AND r.withdrawn IS NULL AND r.correction IS NULL
  AND NOT EXISTS { (r)-[:FROM]->(:KGTemplate) }
RETURN r.record AS record ORDER BY r.order
