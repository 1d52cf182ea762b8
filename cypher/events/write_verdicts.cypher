// Change the verdicts of stored sightings.
// $rows: {id, verdict: {event, founds, witnesses}}.
UNWIND $rows AS row
MATCH (s:KGSighting {id: row.id}) USING INDEX s:KGSighting(id)
SET s += row.verdict
