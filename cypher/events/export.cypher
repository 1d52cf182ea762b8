// After matching.cypher: the events, each with its articles, the earliest first.
// $reports: the limit of articles. $linked: whether only those with an address are wanted.
RETURN e.id AS id, e.record AS record, e.updated AS updated, COLLECT {
  MATCH (a:KGArticle)-[:REPORTS]->(t:KGTemplate)-[:DESCRIBES]->(e) WHERE NOT $linked OR a.url <> ''
  WITH a, max(t.main) AS main ORDER BY a.published, a.key LIMIT $reports
  RETURN a {.key, .id, .source, .title, .url, .published, main}
} AS reports
