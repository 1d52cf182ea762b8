// After matching.cypher: the events, the latest first, each with its articles, the earliest first.
// $limit: of events. $reports: the limit of articles.
WITH e ORDER BY e.day DESC, e.sources DESC, e.id LIMIT $limit
RETURN e.record AS record, e.updated AS updated, COLLECT {
  MATCH (a:KGArticle)-[:REPORTS]->(t:KGTemplate)-[:DESCRIBES]->(e)
  WITH a, max(t.main) AS main ORDER BY a.published, a.key LIMIT $reports
  RETURN a {.key, .id, .source, .title, .url, .published, main}
} AS reports
