// Mark every event, since the aliases have changed, and then record them. It commits as it goes.
// $aliases: their hash, or null for none.
MATCH (e:KGEvent)
CALL (e) { SET e.unconnected = 0 } IN TRANSACTIONS OF 1000 ROWS
WITH count(*) AS marked
MATCH (f:KGFormat {name: 'kg'})
SET f.aliases = $aliases
