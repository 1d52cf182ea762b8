// Articles that no worker has looked at, oldest first.
// $grace_ms: leave the newest alone, as their message may be on its way. $limit.
MATCH (a:KGArticle) WHERE a.unplanned <= timestamp() - $grace_ms
RETURN a.key AS key ORDER BY a.unplanned LIMIT $limit
