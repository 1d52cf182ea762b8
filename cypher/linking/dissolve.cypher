// Hand the reports of some groups of a block back to the linker. Each remembers the id of its event.
// $block: its id. $limit: of parts.
MATCH (p:KGPart {block: $block}) USING INDEX SEEK p:KGPart(block)
WITH p LIMIT $limit
WITH DISTINCT p.group AS group
OPTIONAL MATCH (e:KGEvent {group: group})
CALL (e, group) {
  MATCH (r:KGReport) USING INDEX SEEK r:KGReport(group, order) WHERE r.group = group AND r.order >= ''
  WITH collect(r) AS reports, collect(DISTINCT r.identity) AS identities, collect(DISTINCT r.part) AS ids
  FOREACH (r IN reports |
    SET r += {former: e.id, waiting: r.order, marked: 0, block: null, part: null, group: null, state: null,
              identity: null, summary: null, steps: null})
  WITH identities, COLLECT { MATCH (p:KGPart) USING INDEX SEEK p:KGPart(id) WHERE p.id IN ids + group RETURN p } AS parts
  WITH parts, identities + [p IN parts | p.identity] AS identities
  FOREACH (p IN parts | DELETE p)
  WITH identities
  UNWIND identities AS id
  WITH id
  MATCH (i:KGIdentity {id: id}) USING INDEX SEEK i:KGIdentity(id)
  DELETE i
}
SET e += {block: null, group: null, report_count: 0}
RETURN count(*) AS groups
