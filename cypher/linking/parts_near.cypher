// The parts on some shelves whose days overlap those of a probe, and that are not too small for it.
// $shelves: pairs of a shelf and the longest span of its parts. $probes: {first, last, least}.
UNWIND $shelves AS shelf
WITH shelf WHERE EXISTS { MATCH (p:KGPart) USING INDEX SEEK p:KGPart(shelf, first) WHERE p.shelf = shelf[0] AND p.first >= 0 }
UNWIND $probes AS probe
MATCH (p:KGPart) USING INDEX SEEK p:KGPart(shelf, first)
WHERE p.shelf = shelf[0] AND probe.first - shelf[1] <= p.first <= probe.last AND p.last >= probe.first
  AND coalesce(p.size, probe.least) >= probe.least
WITH DISTINCT p
RETURN p {.id, .base, .group, .chosen, .news, .record, .identity, .last_moment} AS part
