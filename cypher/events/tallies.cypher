// The tallies of these events.
// $ids.
UNWIND $ids AS id
MATCH (t:KGTally {id: id})
RETURN id, t.tally AS tally
