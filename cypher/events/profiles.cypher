// Those of these profiles that are stored, with their assignments. A profile has a node for each of its blocks.
// $ids.
UNWIND $ids AS id
MATCH (s:KGProfile {id: id}) USING INDEX s:KGProfile(id)
RETURN DISTINCT id, s.facts AS facts, s.event AS event, s.founds AS founds, s.witnesses AS witnesses
