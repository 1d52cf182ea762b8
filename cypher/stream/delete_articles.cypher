// Delete articles with their jobs, their revisions and the event ids that waited for their templates.
// Keep a tombstone, so that no feed brings them back.
// $rows: {key, tombstone}, where the tombstone is JSON.
UNWIND $rows AS row
WITH row.key AS key, row.tombstone AS tombstone
MATCH (a:KGArticle {key: key})
CALL (key) { MATCH (r:KGRedirect) USING INDEX r:KGRedirect(to) WHERE r.to STARTS WITH key + ':' DELETE r }
MERGE (d:KGDeleted {key: key}) SET d:KG, d.identity = a.identity, d.tombstone = tombstone, d.received = a.received
FOREACH (part IN [(a)-[:HAS_JOB|SUPERSEDES]->(n:KGJob|KGRevision) | n] | DETACH DELETE part)
DETACH DELETE a
