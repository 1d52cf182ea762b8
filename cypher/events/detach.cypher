// Take the templates of these sightings out of their events, and return them.
// $sightings: ids.
UNWIND $sightings AS sighting
MATCH (t:KGTemplate {sighting: sighting})-[d:DESCRIBES]->(:KGEvent) USING INDEX t:KGTemplate(sighting)
DELETE d
RETURN sighting, elementId(t) AS node, t.account AS account, t.record AS record
