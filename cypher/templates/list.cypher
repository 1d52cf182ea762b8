// Templates with their articles, the latest publication first.
// $type: an event type, or null. $limit: null for all.
MATCH (a:KGArticle)-[:REPORTS]->(t:KGTemplate) WHERE $type IS NULL OR toLower(t.type) = toLower($type)
WITH a, t ORDER BY coalesce(a.published, '') DESC, a.key, t.domain, t.position
LIMIT coalesce($limit, 9223372036854775807)
RETURN a {.key, .id, .source, .title, .published, .url} AS article, t.domain AS domain, t.model AS model, t.record AS record
