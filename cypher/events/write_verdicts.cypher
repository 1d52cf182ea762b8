// Change the verdicts of stored sightings.
// $rows: {id, event, founds}.
UNWIND $rows AS row
MATCH (s:KGSighting {id: row.id}) USING INDEX s:KGSighting(id)
SET s.event = row.event, s.founds = row.founds
