// The linked corrections of a block.
// $block: its id.
MATCH (r:KGReport) USING INDEX SEEK r:KGReport(correction) WHERE r.correction >= '' AND r.block = $block
RETURN elementId(r) AS node, r.record AS record
