// The event of each template of an article.
// $key: the article's.
MATCH (a:KGArticle {key: $key})-[:REPORTS]->(t:KGTemplate)-[:DESCRIBES]->(e:KGEvent) USING INDEX SEEK a:KGArticle(key)
RETURN t.domain AS domain, t.position AS position, e.id AS event
