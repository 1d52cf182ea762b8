// Note that the current version was confirmed at a later time, so that copies from before it count as late.
// $rows: {key, updated}.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})
SET a.updated = row.updated
