// The types of some events, each with its slots, and how many of those events have just these.
// $lucene: a query of facets. $limit: of events.
CALL db.index.fulltext.queryNodes('kg_event_facets', $lucene, {limit: $limit}) YIELD node AS e
RETURN e.type AS type, e.slots AS slots, count(e) AS events
