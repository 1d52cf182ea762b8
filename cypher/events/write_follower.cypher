// Record the last change that a follower has seen.
// $key: the follower's. $sequence.
MERGE (f:KGFollower {key: $key})
SET f:KG, f.sequence = $sequence
