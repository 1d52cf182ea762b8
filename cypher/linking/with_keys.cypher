// The identities of reports and of events that have one of these keys.
// $keys.
UNWIND $keys AS key
MATCH (i:KGIdentity) USING INDEX i:KGIdentity(key, of_event) WHERE i.key = key AND i.of_event IN [true, false]
RETURN DISTINCT i.id AS id, i.record AS record, i.part AS part
