// Note that the current version was confirmed at a later time, so that copies from before it count as late.
// $rows: {key, version: {updated, latest}}.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})
SET a.updated = row.version.updated, a.latest = row.version.latest
