// Delete articles with their jobs, their revisions and the event ids that waited for their templates.
// Remember only the key, so that no feed brings them back.
// $keys: article keys.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
CALL (key) { MATCH (r:KGRedirect) USING INDEX r:KGRedirect(to) WHERE r.to STARTS WITH key + ':' DELETE r }
MERGE (d:KGDeleted {key: key}) SET d:KG
FOREACH (part IN [(a)-[:HAS_JOB|SUPERSEDES]->(n:KGJob|KGRevision) | n] | DETACH DELETE part)
DETACH DELETE a
