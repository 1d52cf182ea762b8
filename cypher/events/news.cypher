// After matching.cypher, and before export.cypher: only the news that a follower has not been told.
// $follower: its key. $sequence: the last change that it has seen.
  AND e.sequence >= $sequence AND e.fresh AND NOT e.ambiguous
  AND NOT EXISTS { MATCH (a:KGAlert {event: e.id}) USING INDEX a:KGAlert(event) WHERE a.follower = $follower }
