// The deleted articles that had these identities as their keys. Early tombstones are null.
// $keys: identities.
MATCH (d:KGDeleted) WHERE d.key IN $keys
RETURN d.key AS key, d.key AS identity, d.tombstone AS tombstone
