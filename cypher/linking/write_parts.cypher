// Delete parts, and store others.
// $deleted: ids. $rows: their properties.
CALL () { UNWIND $deleted AS id MATCH (p:KGPart {id: id}) DELETE p }
UNWIND $rows AS row
MERGE (p:KGPart {id: row.id})
SET p:KG, p = row
