// The state of each event of a block that may be open just before a point in the order.
// $block: its id. $order. $earliest: the moment before which an event's last report closes it.
MATCH (e:KGEvent) USING INDEX e:KGEvent(block, last_moment)
WHERE e.block = $block AND e.last_moment >= $earliest AND e.group < $order
CALL (e) {
  MATCH (r:KGReport) USING INDEX r:KGReport(group, order)
  WHERE r.group = e.group AND r.order < $order AND r.state IS NOT NULL
  RETURN r.state AS state ORDER BY r.group DESC, r.order DESC LIMIT 1
}
RETURN collect(state) AS states
