// Before matching.cypher: only the news that a follower has not been told.
// $follower: its key. $sequence: the last change that it has seen.
MATCH (e:KGEvent) USING INDEX e:KGEvent(sequence)
WHERE e.sequence >= $sequence AND e.current AND NOT e.ambiguous
  AND NOT EXISTS { MATCH (a:KGAlert {event: e.id}) USING INDEX a:KGAlert(event) WHERE a.follower = $follower }
WITH e
