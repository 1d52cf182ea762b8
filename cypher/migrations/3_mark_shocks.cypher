// Mark the quakes that do not say for how long and how far they may have aftershocks. It commits as it goes.
// No parameters.
MATCH (e:KGEvent) WHERE e.shock_band IS NOT NULL AND e.shock_until IS NULL
CALL (e) { SET e.unconnected = 0 } IN TRANSACTIONS OF 1000 ROWS
