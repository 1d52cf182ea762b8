// After matching.cypher: one page of the events, the latest first.
// $offset, $limit.
WITH e ORDER BY e.day DESC, e.sources DESC, e.id SKIP $offset LIMIT $limit
