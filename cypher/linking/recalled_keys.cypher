// Those of these keys that a report's identity has, within some days.
// $rows: {key, first, last}.
UNWIND $rows AS row
WITH row WHERE EXISTS {
  MATCH (i:KGIdentity {key: row.key, of_event: false}) USING INDEX i:KGIdentity(key, of_event)
  WHERE i.first <= row.last AND i.last >= row.first
}
RETURN DISTINCT row.key AS key
