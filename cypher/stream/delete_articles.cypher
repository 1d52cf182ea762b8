// Delete articles with their jobs and revisions, and remember only the key, so that no feed brings them back.
// $keys: article keys.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
MERGE (d:KGDeleted {key: key}) SET d:KG
FOREACH (part IN [(a)-[:HAS_JOB|SUPERSEDES]->(n:KGJob|KGRevision) | n] | DETACH DELETE part)
DETACH DELETE a
