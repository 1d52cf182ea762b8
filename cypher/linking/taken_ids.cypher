// Those of these ids that an event has, or once had.
// $ids.
UNWIND $ids AS id
WITH id WHERE EXISTS { (:KGEvent {id: id}) } OR EXISTS { (:KGRedirect {id: id}) }
RETURN id
