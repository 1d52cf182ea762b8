// Delete templates with their fillers, and return the places that these pointed to.
// $rows: {key, domain}: an article, and a domain or null for all.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})-[:REPORTS]->(t:KGTemplate) USING INDEX a:KGArticle(key)
WHERE row.domain IS NULL OR t.domain = row.domain
OPTIONAL MATCH (t)-[:SLOT]->(f:KGFiller)
OPTIONAL MATCH (f)-[:AT]->(p:KGPlace)
WITH collect(DISTINCT t) + collect(DISTINCT f) AS nodes, collect(DISTINCT p.key) AS places
FOREACH (node IN nodes | DETACH DELETE node)
RETURN places
