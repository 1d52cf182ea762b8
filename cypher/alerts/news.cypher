// The events that have had news since some changes, those included. The oldest come first.
// $seen: pairs of a block and the number of a change.
UNWIND $seen AS seen
MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(news_block, news_sequence)
WHERE e.news_block = seen[0] AND e.news_sequence >= seen[1]
RETURN e.id AS id ORDER BY e.day, e.sources, e.id DESC
