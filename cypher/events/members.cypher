// The templates of these events.
// $ids.
UNWIND $ids AS event
MATCH (t:KGTemplate)-[:DESCRIBES]->(e:KGEvent {id: event}) USING INDEX e:KGEvent(id)
RETURN event, t.report AS report
