// These articles by status, with the reasons of the failed ones. One row a status keeps a frequent poll cheap.
// $keys: article keys.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
RETURN a.status AS status, collect(key) AS keys,
       collect(CASE WHEN a.status = 'failed' THEN {key: key, name: coalesce(a.id, key), reason: a.reason} END) AS failures
