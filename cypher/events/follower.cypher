// The last change that a follower has seen, null if it is new, and the last that was made.
// $key: the follower's.
RETURN COLLECT { MATCH (f:KGFollower {key: $key}) RETURN f.sequence }[0] AS seen,
       coalesce(COLLECT { MATCH (l:KGLinker) RETURN l.sequence }[0], 0) AS made
