// Take a block's lock. Every change to its events starts here, and gets the block's next number.
// $block: its id.
MERGE (b:KGBlock {id: $block})
  ON CREATE SET b:KG, b.sequence = 0, b.status = 'dissolved'
SET b.sequence = b.sequence + 1
RETURN b.sequence AS sequence, b.status AS status
