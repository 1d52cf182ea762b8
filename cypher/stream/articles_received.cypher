// Before articles.cypher: articles from the index of their order, which is quick if most of them are wanted.
// $status: or null for all.
MATCH (a:KGArticle) USING INDEX SEEK a:KGArticle(received) WHERE a.received >= 0 AND ($status IS NULL OR a.status = $status)
