// Hand the ids and alerts that waited for a corrected template to that template's event.
// $rows: {template, event}: their ids.
UNWIND $rows AS row
CALL (row) { MATCH (r:KGRedirect {to: row.template}) USING INDEX r:KGRedirect(to) SET r.to = row.event }
CALL (row) { MATCH (a:KGAlert {event: row.template}) USING INDEX a:KGAlert(event) SET a.event = row.event }
