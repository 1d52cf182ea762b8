// Delete identities, and store others with a node for each of their keys.
// $deleted: ids. $rows: {id, key, of_event, record, first, last}.
CALL () { UNWIND $deleted AS id MATCH (i:KGIdentity {id: id}) USING INDEX SEEK i:KGIdentity(id) DELETE i }
UNWIND $rows AS row
CREATE (i:KG:KGIdentity)
SET i = row
