// A page of articles, the last received first. `opening` stands in for a missing title.
// $statuses: those to list. $offset, $limit.
MATCH (a:KGArticle) WHERE a.status IN $statuses
WITH a ORDER BY a.received DESC, elementId(a) SKIP $offset LIMIT $limit
RETURN a {.key, .id, .source, .title, .published, .url, .status, .reason} AS article, left(a.text, 1000) AS opening,
       COUNT { (a)-[:REPORTS]->(:KGTemplate) } AS templates
