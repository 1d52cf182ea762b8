// The founders of events that come before some profiles, and that these may fit.
// $probes: {cells: [cell, earliest first day], first, last, low, high, rank}.
UNWIND $probes AS probe
UNWIND probe.cells AS cell
MATCH (s:KGProfile) USING INDEX s:KGProfile(cell, founds, first)
WHERE s.cell = cell[0] AND s.founds = true AND cell[1] <= s.first <= probe.last
  AND s.low <= probe.high AND s.high >= probe.low AND s.last >= probe.first AND s.rank < probe.rank
WITH DISTINCT s
RETURN DISTINCT s.id AS id, s.facts AS facts, s.event AS event, s.founds AS founds, s.witnesses AS witnesses
