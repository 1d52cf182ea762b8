// The state of each recent part of a block that may be open just before a point in the order.
// $block: its id. $order. $earliest: the moment before which a part's last report closes it.
MATCH (p:KGPart) USING INDEX SEEK p:KGPart(block, last_moment)
WHERE p.block = $block AND p.last_moment >= $earliest AND p.id < $order
CALL (p) {
  MATCH (r:KGReport) USING INDEX SEEK r:KGReport(part, order)
  WHERE r.part = p.id AND r.order < $order AND r.state IS NOT NULL
  RETURN r.state AS state ORDER BY r.part DESC, r.order DESC LIMIT 1
}
RETURN collect(state) AS states
