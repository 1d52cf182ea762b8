// Some of the templates that are still in format 1.
// $limit.
MATCH (t:KGTemplate) USING INDEX t:KGTemplate(sighting) WHERE t.sighting IS NOT NULL
RETURN elementId(t) AS node, t.account AS account, t.record AS record LIMIT $limit
