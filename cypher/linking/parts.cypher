// The parts with these ids, and those with these bases.
// $ids. $bases.
CALL () {
  UNWIND $ids AS id MATCH (p:KGPart {id: id}) USING INDEX SEEK p:KGPart(id) RETURN p
  UNION
  UNWIND $bases AS base MATCH (p:KGPart {base: base}) USING INDEX SEEK p:KGPart(base) RETURN p
}
RETURN p {.id, .base, .group, .chosen, .news, .record, .identity, .last_moment} AS part
