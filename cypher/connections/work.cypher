// The block of the event that has waited longest to be connected, and the hash of the aliases last applied.
// '' stands for the events that have no block, and for shared nodes that may have lost their last event.
// $before: the time at which the work began, or null for now. $wait_ms, $wait_ms_per_article: how long an event is left.
WITH coalesce($before, timestamp()) AS before
RETURN before, COLLECT { MATCH (f:KGFormat {name: 'kg'}) RETURN f.aliases }[0] AS aliases, COLLECT {
  MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(unconnected)
  WHERE e.unconnected <= before AND e.unconnected + $wait_ms + $wait_ms_per_article * e.articles <= before
  RETURN coalesce(e.block, '') AS block ORDER BY e.unconnected LIMIT 1
  UNION ALL
  MATCH (n:KGShared) USING INDEX SEEK n:KGShared(unconnected) WHERE n.unconnected >= 0
  RETURN '' AS block LIMIT 1
}[0] AS block
