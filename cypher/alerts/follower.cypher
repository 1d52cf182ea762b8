// The number of the last change in each block, and those that a follower has seen, or null if it is new.
// $key: the follower's.
RETURN COLLECT { MATCH (f:KGFollower {key: $key}) RETURN f.seen }[0] AS seen,
       COLLECT { MATCH (b:KGBlock) RETURN [b.id, b.sequence] } AS made
