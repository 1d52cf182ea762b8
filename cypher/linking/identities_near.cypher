// The identities that have a key, and whose days overlap some others.
// $rows: {key, first, last}. $with_events: whether those of recent events are wanted, beside those of reports.
UNWIND $rows AS row
MATCH (i:KGIdentity) USING INDEX SEEK i:KGIdentity(key, last)
WHERE i.key = row.key AND i.last >= row.first AND i.first <= row.last AND ($with_events OR NOT i.of_event)
RETURN DISTINCT i.id AS id, i.record AS record, i.part AS part
