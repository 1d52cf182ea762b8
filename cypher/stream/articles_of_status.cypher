// Before articles.cypher: the articles of a status that few have.
// $status.
MATCH (a:KGArticle {status: $status}) USING INDEX SEEK a:KGArticle(status)
