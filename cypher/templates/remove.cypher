// Delete templates with their fillers, and return the places and the events that these pointed to.
// The caller holds the articles' locks and the linker's.
// $rows: {key, domain}: an article, and a domain or null for all.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})-[:REPORTS]->(t:KGTemplate) USING INDEX a:KGArticle(key)
WHERE row.domain IS NULL OR t.domain = row.domain
OPTIONAL MATCH (t)-[:SLOT]->(f:KGFiller)
OPTIONAL MATCH (f)-[:AT]->(p:KGPlace)
WITH collect(DISTINCT t) AS templates, collect(DISTINCT f) AS fillers, collect(DISTINCT p.key) AS places
WITH templates + fillers AS nodes, places, COLLECT {
  UNWIND templates AS t
  MATCH (t)-[:DESCRIBES]->(e:KGEvent)
  RETURN {template: t.id, profile: t.profile, event: e.id}
} AS linked
FOREACH (node IN nodes | DETACH DELETE node)
RETURN places, linked
