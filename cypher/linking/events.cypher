// The events of these groups, and those with these ids or that have taken them over.
// $groups. $ids.
CALL () {
  UNWIND $groups AS group
  MATCH (e:KGEvent {group: group}) USING INDEX SEEK e:KGEvent(group)
  RETURN e.id AS asked, e
  UNION ALL
  UNWIND $ids AS asked
  OPTIONAL MATCH (r:KGRedirect {id: asked})
  MATCH (e:KGEvent {id: coalesce(r.to, asked)}) USING INDEX SEEK e:KGEvent(id)
  RETURN asked, e
}
RETURN asked, e {.id, .group, minted: coalesce(e.minted, 0), size: coalesce(e.report_count, 0)} AS event
