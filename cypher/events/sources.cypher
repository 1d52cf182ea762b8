// A page of the articles that report an event, the earliest first. A copy names the first of its origin.
// $id: the event's own, or one that it has taken over. $keys: only these, with their texts; or null. $offset, $limit.
OPTIONAL MATCH (r:KGRedirect {id: $id})
WITH coalesce(r.to, $id) AS id
MATCH (a:KGArticle)-[:REPORTS]->(t:KGTemplate)-[:DESCRIBES]->(e:KGEvent {id: id}) USING INDEX SEEK e:KGEvent(id)
WITH a, t.origin AS origin, max(t.main) AS main, max(t.confidence) AS confidence ORDER BY a.published, a.key
WITH origin, collect({article: a, main: main, confidence: confidence}) AS copies
UNWIND copies AS copy
WITH copy.article AS a, copy, copies[0].article AS first WHERE $keys IS NULL OR a.key IN $keys
WITH a, copy, first ORDER BY a.published, a.key SKIP $offset LIMIT $limit
RETURN a {.key, .id, .source, .url, .published, .language, main: copy.main, confidence: copy.confidence,
          title: coalesce(a.title, split(left(ltrim(a.text), 160), '\n')[0]),
          copy_of: CASE WHEN first <> a THEN first.key END} AS source,
       CASE WHEN $keys IS NOT NULL THEN a.text END AS text
