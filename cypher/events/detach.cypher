// Take the templates of these profiles out of their events, and return them.
// $profiles: ids.
UNWIND $profiles AS profile
MATCH (t:KGTemplate {profile: profile})-[d:DESCRIBES]->(:KGEvent) USING INDEX t:KGTemplate(profile)
DELETE d
RETURN profile, elementId(t) AS node, t.report AS report
