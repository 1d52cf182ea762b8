// Turn the one count of changes of format 1 into that of a block with no name, so that followers go on from it.
// No parameters.
MATCH (l:KGLinker)
MERGE (b:KGBlock {id: ''})
SET b:KG, b.sequence = l.sequence, b.status = 'dissolved'
WITH l
CALL () { MATCH (f:KGFollower) SET f.seen = '{"": ' + toString(f.sequence) + '}' REMOVE f.sequence }
DELETE l
