// Lock the ids of some records, in order, and return the stored record that each stands for.
// $keys: the keys of ids, sorted.
UNWIND $keys AS key
MERGE (i:KGRecordId {key: key})
SET i:KG, i.key = key
WITH collect(i) AS locked
UNWIND locked AS i
WITH i
MATCH (r:KGRecord {key: i.record})
RETURN i.key AS key, r {.key, .updated, .digest, .deleted} AS record
