// Every feed that has been watched, with where its watch had got to.
MATCH (f:KGFeed)
RETURN f.source AS source, f.state AS state
ORDER BY source
