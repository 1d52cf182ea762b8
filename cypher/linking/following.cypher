// A page of a block's linked reports of recent events, in their order.
// $block: its id. $order: the first. $limit.
MATCH (r:KGReport) USING INDEX SEEK r:KGReport(block, order)
WHERE r.block = $block AND r.order >= $order AND r.state IS NOT NULL
WITH r ORDER BY r.block, r.order LIMIT $limit
RETURN elementId(r) AS node, r.record AS record, r.part AS part, r.group AS group, r.state AS state, r.is_news AS is_news
