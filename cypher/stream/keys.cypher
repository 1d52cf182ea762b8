// One page of article keys, in order.
// $after: the last key of the page before, or ''. $limit.
MATCH (a:KGArticle) WHERE a.key > $after
RETURN a.key AS key ORDER BY key LIMIT $limit
