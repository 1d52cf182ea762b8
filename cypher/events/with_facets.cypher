// Before matching.cypher: the events whose facets pass a filter's clauses.
// $lucene: those clauses, from kg.events.facets.
CALL db.index.fulltext.queryNodes('kg_event_facets', $lucene) YIELD node AS e
