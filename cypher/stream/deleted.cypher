// Which of these articles a user has deleted.
// $keys: article keys.
MATCH (d:KGDeleted) WHERE d.key IN $keys
RETURN d.key AS key
