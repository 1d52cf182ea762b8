// Record where the watch of a feed has got to.
// $key: a hash of the feed's address. $source: its name. $state: JSON.
MERGE (f:KGFeed {key: $key})
SET f:KG, f.source = $source, f.state = $state
