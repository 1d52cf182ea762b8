// Delete those of these profiles that no linked template has, and return them.
// $ids.
UNWIND $ids AS id
MATCH (s:KGProfile {id: id}) USING INDEX s:KGProfile(id)
WHERE NOT EXISTS { MATCH (t:KGTemplate {profile: id}) USING INDEX t:KGTemplate(profile) WHERE t.unlinked IS NULL }
WITH s, id, s.facts AS facts, s.event AS event, s.founds AS founds
DELETE s
RETURN DISTINCT id, facts, event, founds, null AS witnesses
