// After articles_received.cypher or articles_of_status.cypher: a page of articles, the last received first.
// `opening` stands in for a missing title.
// $offset, $limit.
WITH a ORDER BY a.received DESC, elementId(a) SKIP $offset LIMIT $limit
RETURN a {.key, .id, .source, .title, .published, .url, .status, .reason} AS article, left(a.text, 1000) AS opening,
       COUNT { (a)-[:REPORTS]->(:KGTemplate) } AS templates
