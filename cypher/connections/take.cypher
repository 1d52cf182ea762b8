// Take the mark off some events of a block, which locks them.
// $block: its id, or '' for none. $before: the latest mark. $limit. $wait_ms, $wait_ms_per_article: see work.cypher.
MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(unconnected)
WHERE e.unconnected <= $before AND coalesce(e.block, '') = $block
  AND e.unconnected + $wait_ms + $wait_ms_per_article * e.articles <= $before
WITH e LIMIT $limit
SET e.unconnected = null
RETURN e.id AS id
