// Hand the reports of some events of a block back to the linker. Each remembers the id of its event.
// $block: its id. $limit: of events.
MATCH (e:KGEvent) USING INDEX e:KGEvent(block, last_moment) WHERE e.block = $block AND e.last_moment >= 0
WITH e LIMIT $limit
CALL (e) {
  MATCH (r:KGReport) USING INDEX r:KGReport(group, order) WHERE r.group = e.group AND r.order >= ''
  WITH collect(r) AS reports, collect(DISTINCT r.identity) AS identities
  FOREACH (r IN reports |
    SET r += {former: e.id, waiting: r.order, marked: 0, block: null, group: null, state: null, identity: null, summary: null, steps: null})
  WITH identities
  UNWIND identities + [e.identity] AS id
  MATCH (i:KGIdentity {id: id}) USING INDEX i:KGIdentity(id)
  DELETE i
}
SET e += {block: null, group: null, last_moment: null, identity: null, report_count: 0}
RETURN count(e) AS events
