// The reports of these parts.
// $parts: ids.
UNWIND $parts AS part
MATCH (r:KGReport) USING INDEX SEEK r:KGReport(part, order) WHERE r.part = part AND r.order >= ''
RETURN elementId(r) AS node, r.record AS record, part, r.group AS group, r.is_news AS is_news
