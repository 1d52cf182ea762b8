// Record the last change in each block that a follower has seen.
// $key: the follower's. $seen: a JSON object from block to number.
MERGE (f:KGFollower {key: $key})
SET f:KG, f.seen = $seen
