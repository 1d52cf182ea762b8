// Where the watch of a feed had got to.
// $key: a hash of the feed's address.
MATCH (f:KGFeed {key: $key})
RETURN f.state AS state
