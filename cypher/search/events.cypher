// A page of the events whose own words match, and after them those that the best matching articles are about.
// $words: a Lucene query. $hits: how many matches of each index are looked at. $all: a boolean. $offset, $limit.
CALL () {
  CALL db.index.fulltext.queryNodes('kg_event_words', $words, {limit: $hits}) YIELD node AS e
  RETURN e, null AS a, 0.0 AS score
  UNION ALL
  CALL db.index.fulltext.queryNodes('kg_article_words', $words, {limit: $hits}) YIELD node AS a, score
  MATCH (a)-[:REPORTS]->(t:KGTemplate)-[:DESCRIBES]->(e:KGEvent)
  WHERE EXISTS { (t)<-[:FROM]-(:KGReport {is_main: true}) }
  RETURN DISTINCT e, a, score
}
WITH e, count(a) < count(*) AS is_named, count(a) AS articles, sum(score) AS score
WHERE $all OR NOT (e.hidden OR e.doubtful)
RETURN e.record AS record, e.updated AS updated, is_named, articles
ORDER BY is_named DESC, e.listed DESC, score DESC, e.sources DESC, e.day DESC, e.id SKIP $offset LIMIT $limit
