// Make these versions the current ones, as `queued`.
// $rows: {key, version}, where version holds the article's properties.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})
SET a += row.version, a.status = 'queued', a.reason = null, a.language = null, a.finished = null,
    a.received = timestamp(), a.unplanned = timestamp()
