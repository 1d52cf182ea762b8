// Those of these sightings that are stored, with their verdicts. A sighting has a node for each of its blocks.
// $ids.
UNWIND $ids AS id
MATCH (s:KGSighting {id: id}) USING INDEX s:KGSighting(id)
RETURN DISTINCT id, s.facts AS facts, s.event AS event, s.founds AS founds, s.witnesses AS witnesses
