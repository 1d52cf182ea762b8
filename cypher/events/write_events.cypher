// Write events with their summaries, and link the templates that they have gained.
// $rows: {id, event: its properties, summary, news: whether followers should look at it, templates: element ids}.
// $sequence: the number of this change.
UNWIND $rows AS row
MERGE (summary:KGSummary {id: row.id})
  ON CREATE SET summary:KG
SET summary.summary = row.summary
MERGE (e:KGEvent {id: row.id})
  ON CREATE SET e:KG:Event
WITH row, e, CASE WHEN row.news THEN $sequence ELSE e.sequence END AS sequence,
     EXISTS { MATCH (s:KGProfile {id: row.id}) USING INDEX s:KGProfile(id) WHERE NOT s.founds } AS ambiguous
SET e = row.event
SET e.sequence = sequence, e.ambiguous = ambiguous, e.updated = timestamp()
WITH row, e
CALL (row) { MATCH (r:KGRedirect {id: row.id}) DELETE r }
UNWIND row.templates AS node
MATCH (t) WHERE elementId(t) = node
CREATE (t)-[:DESCRIBES]->(e)
