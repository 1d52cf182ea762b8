// Forget that these articles were deleted, as a user has sent them again.
// $keys: article keys.
MATCH (d:KGDeleted) WHERE d.key IN $keys
DELETE d
