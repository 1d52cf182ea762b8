// Make these versions the current ones, as `queued`.
// $rows: {key, identity, version}, where version holds the article's properties. The identity is null for
// the first story under it, whose key it is.
UNWIND $rows AS row
MERGE (a:KGArticle {key: row.key})
  ON CREATE SET a:KG:Article
SET a += row.version, a.identity = row.identity,
    a.status = 'queued', a.reason = null, a.language = null, a.finished = null,
    a.received = timestamp(), a.unplanned = timestamp()
