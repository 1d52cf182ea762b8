// Keep out the linker of a block, and then any other pass, as all blocks share the nodes that a pass writes.
// $block: its id.
CALL () { MATCH (b:KGBlock {id: $block}) SET b.id = b.id }
MATCH (f:KGFormat {name: 'kg'})
SET f.name = f.name
