// The blocks that have events to connect, and the hash of the aliases by which actors were last named.
// '' stands for the events that have no block, and for shared nodes that may have lost their last event.
// $wait_ms, $wait_ms_per_article: how long a marked event is left.
RETURN timestamp() AS now, COLLECT { MATCH (f:KGFormat {name: 'kg'}) RETURN f.aliases }[0] AS aliases, COLLECT {
  MATCH (e:KGEvent) USING INDEX e:KGEvent(unconnected)
  WHERE e.unconnected >= 0 AND ($wait_ms = 0 OR e.unconnected + $wait_ms + $wait_ms_per_article * e.articles <= timestamp())
  RETURN coalesce(e.block, '') AS block
  UNION
  MATCH (n:KGShared) USING INDEX n:KGShared(unconnected) WHERE n.unconnected >= 0
  WITH n LIMIT 1
  RETURN '' AS block
} AS blocks
