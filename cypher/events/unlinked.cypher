// Take the templates that have waited longest for the linker. One `inherits` if it replaces the last report of
// an event, whose id then waits for it.
// $limit.
MATCH (t:KGTemplate) USING INDEX t:KGTemplate(unlinked) WHERE t.unlinked >= 0
WITH t ORDER BY t.unlinked LIMIT $limit
REMOVE t.unlinked
RETURN elementId(t) AS node, t.id AS template, t.report AS report,
       EXISTS { MATCH (r:KGRedirect {to: t.id}) USING INDEX r:KGRedirect(to) } AS inherits
