// The parts of a block that corrections join to another base's group.
// $block: its id.
MATCH (p:KGPart {joined: $block}) USING INDEX SEEK p:KGPart(joined)
RETURN p {.id, .base, .group, .chosen, .news, .record, .identity, .last_moment} AS part
