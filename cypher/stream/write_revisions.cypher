// Keep versions that are not the current one.
// $rows: {key, version}, where version holds the revision's properties.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})
MERGE (a)-[:SUPERSEDES]->(r:KG:KGRevision {digest: row.version.digest})
SET r += row.version, r.same_story = true
