// Record the words by which events are found, and how quakes are found as aftershocks and main shocks.
// $rows: {id, properties: {keywords, shock_band, shock_until, shock_reach_km, called_aftershock}}.
UNWIND $rows AS row
MATCH (e:KGEvent {id: row.id}) USING INDEX SEEK e:KGEvent(id)
SET e += row.properties
