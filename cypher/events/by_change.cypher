// After matching.cypher: one page of the events, the last changed first.
// $offset, $limit.
WITH e ORDER BY e.updated DESC, e.day DESC, e.sources DESC, e.id SKIP $offset LIMIT $limit
