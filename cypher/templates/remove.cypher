// Delete templates with their fillers, withdraw their reports, and return the places that they pointed to.
// The caller holds the articles' locks. Reports are locked before their templates, as the linker does too.
// $rows: {key, domain}: an article, and a domain or null for all.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})-[:REPORTS]->(t:KGTemplate)<-[:FROM]-(r:KGReport) USING INDEX SEEK a:KGArticle(key)
WHERE row.domain IS NULL OR t.domain = row.domain
SET r.withdrawn = true, r.waiting = r.order, r.marked = timestamp()
WITH t
OPTIONAL MATCH (t)-[:SLOT]->(f:KGFiller)
OPTIONAL MATCH (f)-[:AT]->(p:KGPlace)
WITH collect(DISTINCT t) + collect(DISTINCT f) AS nodes, collect(DISTINCT p.key) AS places
FOREACH (node IN nodes | DETACH DELETE node)
RETURN places
