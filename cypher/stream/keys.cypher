// One page of article keys, in order, with their dates of publication.
// $after: the last key of the page before, or ''. $limit.
MATCH (a:KGArticle) WHERE a.key > $after
RETURN a.key AS key, a.published AS published ORDER BY key LIMIT $limit
