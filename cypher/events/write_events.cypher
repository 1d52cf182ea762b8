// Write events with their tallies, and link the templates that they have gained.
// $rows: {id, event: its properties, tally, news: whether followers should look at it, templates: element ids}.
// $sequence: the number of this change.
UNWIND $rows AS row
MERGE (tally:KGTally {id: row.id})
  ON CREATE SET tally:KG
SET tally.tally = row.tally
MERGE (e:KGEvent {id: row.id})
  ON CREATE SET e:KG:Event
WITH row, e, CASE WHEN row.news THEN $sequence ELSE e.sequence END AS sequence,
     EXISTS { MATCH (s:KGSighting {id: row.id}) USING INDEX s:KGSighting(id) WHERE NOT s.founds } AS ambiguous
SET e = row.event
SET e.sequence = sequence, e.ambiguous = ambiguous, e.updated = timestamp()
WITH row, e
CALL (row) { MATCH (r:KGRedirect {id: row.id}) DELETE r }
UNWIND row.templates AS node
MATCH (t) WHERE elementId(t) = node
CREATE (t)-[:DESCRIBES]->(e)
