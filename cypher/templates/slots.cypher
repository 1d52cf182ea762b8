// The names of the slots in use.
// $type: an event type, or null.
MATCH (t:KGTemplate)-[s:SLOT]->(:KGFiller) WHERE $type IS NULL OR toLower(t.type) = toLower($type)
RETURN DISTINCT s.name AS name ORDER BY name
