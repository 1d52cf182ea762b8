// Change the assignments of stored profiles.
// $rows: {id, assignment: {event, founds, witnesses}}.
UNWIND $rows AS row
MATCH (s:KGProfile {id: row.id}) USING INDEX s:KGProfile(id)
SET s += row.assignment
