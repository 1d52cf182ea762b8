// Write events in place, and link the templates and records of their reports to them.
// $rows: {event: its properties, reports: element ids, regrouped: whether all its group's reports are meant too}.
// An event that `is_news` gets the number of this change, by which followers find it.
// $block: its id. $sequence: that number.
UNWIND $rows AS row
MERGE (e:KGEvent {id: row.event.id})
  ON CREATE SET e:KG:Event, e.minted = timestamp()
WITH row, e, e {.minted, .news_block, .news_sequence} AS kept
SET e = row.event
SET e += kept, e.updated = timestamp(),
    e += CASE WHEN row.is_news THEN {news_block: $block, news_sequence: $sequence} ELSE {} END
WITH row, e
CALL (row) {
  UNWIND row.reports AS node
  MATCH (r) WHERE elementId(r) = node
  RETURN r
  UNION
  WITH row WHERE row.regrouped
  MATCH (r:KGReport) USING INDEX r:KGReport(group, order) WHERE r.group = row.event.group AND r.order >= ''
  RETURN r
}
SET r.former = null, r.type = r.type
WITH e, collect(r) AS locked
UNWIND locked AS r
MATCH (r)-[:FROM]->(t:KGTemplate|KGRecord)
WITH e, t, [(t)-[d:DESCRIBES]->(:KGEvent) | d] AS old
WHERE none(d IN old WHERE endNode(d) = e)
FOREACH (d IN old | DELETE d)
CREATE (t)-[:DESCRIBES]->(e)
