// The linked reports of a block that come from these articles or records.
// $sources: keys. $block: its id.
UNWIND $sources AS source
MATCH (r:KGReport {source: source}) USING INDEX SEEK r:KGReport(source) WHERE r.block = $block
RETURN elementId(r) AS node, r.record AS record, r.part AS part, r.group AS group, r.identity AS identity,
       r.is_news AS is_news
