// A page of the articles that match, the best first. The index's own order of equal scores varies with the page.
// $words: a Lucene query. $hits: how many matches are looked at. $offset, $limit.
CALL db.index.fulltext.queryNodes('kg_article_words', $words, {limit: $hits}) YIELD node AS a, score
WITH a, score ORDER BY score DESC, coalesce(a.published, '') DESC, a.key SKIP $offset LIMIT $limit
RETURN a {.key, .id, .source, .url, .published, .language, .title, score: score} AS article, a.text AS text,
       COLLECT {
         MATCH (a)-[:REPORTS]->(t:KGTemplate)-[:DESCRIBES]->(e:KGEvent) WHERE NOT e.hidden
         WITH e ORDER BY t.main DESC, t.position
         RETURN DISTINCT e.id
       } AS events
