// How many articles have one of these statuses.
// $statuses.
MATCH (a:KGArticle) WHERE a.status IN $statuses
RETURN count(a) AS total
