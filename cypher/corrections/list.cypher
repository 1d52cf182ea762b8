// The corrections, the oldest first, each with the id of the event that it now concerns. No parameters.
MATCH (r:KGReport) USING INDEX SEEK r:KGReport(correction) WHERE r.correction >= '' AND r.withdrawn IS NULL
OPTIONAL MATCH (e:KGEvent {group: r.group})
RETURN r.record AS record, e.id AS event ORDER BY r.source
