// Delete those of these sightings that no linked template has, and return them.
// $ids.
UNWIND $ids AS id
MATCH (s:KGSighting {id: id}) USING INDEX s:KGSighting(id)
WHERE NOT EXISTS { MATCH (t:KGTemplate {sighting: id}) USING INDEX t:KGTemplate(sighting) WHERE t.unlinked IS NULL }
WITH s, id, s.facts AS facts, s.event AS event, s.founds AS founds
DELETE s
RETURN DISTINCT id, facts, event, founds, null AS witnesses
