// How many events have changed since a time.
// $changed: in milliseconds. $most: counting stops there.
MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(updated) WHERE e.updated >= $changed
WITH e LIMIT $most
RETURN count(e) AS total
