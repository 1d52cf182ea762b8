// Delete events that others have taken over. Their ids lead there, and users' own relationships move along.
// $rows: {id, to, group: the one that it had}.
UNWIND $rows AS row
MATCH (heir:KGEvent {id: row.to})
CALL (row) { MATCH (r:KGRedirect {to: row.id}) USING INDEX SEEK r:KGRedirect(to) SET r.to = row.to }
MERGE (r:KGRedirect {id: row.id})
SET r:KG, r.to = row.to, r.group = row.group
WITH row, heir
MATCH (e:KGEvent {id: row.id})
CALL (e, heir) { MATCH (e)-[old]->(other) CREATE (heir)-[new:$(type(old))]->(other) SET new = properties(old) }
CALL (e, heir) {
  MATCH (other)-[old]->(e) WHERE NOT ((other:KGTemplate|KGRecord) AND type(old) = 'DESCRIBES')
  CREATE (other)-[new:$(type(old))]->(heir) SET new = properties(old)
}
DETACH DELETE e
