// Delete articles with their jobs and their revisions.
// Keep a tombstone, so that no feed brings them back.
// $rows: {key, tombstone}, where the tombstone is JSON.
UNWIND $rows AS row
WITH row.key AS key, row.tombstone AS tombstone
MATCH (a:KGArticle {key: key})
MERGE (d:KGDeleted {key: key}) SET d:KG, d.identity = a.identity, d.tombstone = tombstone, d.received = a.received
FOREACH (part IN [(a)-[:HAS_JOB|SUPERSEDES]->(n:KGJob|KGRevision) | n] | DETACH DELETE part)
DETACH DELETE a
