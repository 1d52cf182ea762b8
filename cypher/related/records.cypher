// Some events.
// $ids.
UNWIND $ids AS id
MATCH (e:KGEvent {id: id}) USING INDEX SEEK e:KGEvent(id)
RETURN e.record AS record, e.updated AS updated
