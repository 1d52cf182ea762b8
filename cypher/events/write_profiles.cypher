// Store new profiles, with a node for each block.
// $entries: {id, cell, facts, event, founds, witnesses, first, last, low, high, rank}.
UNWIND $entries AS entry
CREATE (s:KG:KGProfile)
SET s = entry
