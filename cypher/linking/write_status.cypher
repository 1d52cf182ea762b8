// Record whether a block is `linked`, `dissolving` or `dissolved`.
// $block: its id. $status.
MATCH (b:KGBlock {id: $block})
SET b.status = $status
