// Give events their facets, in place of the lists that the filters of format 2 tested.
// A slot that is called `facets` moves aside, as one with any other of our names does.
// $rows: {id, facets}.
UNWIND $rows AS row
MATCH (e:KGEvent {id: row.id}) USING INDEX SEEK e:KGEvent(id)
SET e.slot_facets = e.facets
SET e.facets = row.facets
REMOVE e.terms, e.numbered, e.numbers, e.places
