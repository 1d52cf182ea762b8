// Articles of one status, with their reason, oldest first.
// $status. $limit: null for all.
MATCH (a:KGArticle {status: $status})
RETURN a.key AS key, a.id AS id, a.source AS source, a.title AS title, a.reason AS reason
ORDER BY a.received, key LIMIT coalesce($limit, 9223372036854775807)
