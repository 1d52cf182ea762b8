// Delete those of these ids that were made only to be locked.
// $keys.
MATCH (i:KGRecordId) USING INDEX SEEK i:KGRecordId(key) WHERE i.key IN $keys AND i.record IS NULL
DELETE i
