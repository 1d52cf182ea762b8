// Record how jobs ended, unless the article has changed or another worker finished first. A lapsed lease does
// not matter, as the result is still right. Returns the rows taken, and whether they replace templates.
// $rows: {index, key, digest, domain, model, status, reason, language, segments}.
// A failure keeps the old segments, as it does the old templates.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})-[:HAS_JOB]->(j:KGJob) USING INDEX a:KGArticle(key)
WHERE a.digest = row.digest AND j.domain = row.domain AND j.status IN ['queued', 'failed']
  AND coalesce(j.wanted, row.model) = row.model
SET j += row {.status, .reason, .model}, j.due = null, j.lease = null, j.wanted = null,
    j.segments = CASE WHEN row.status = 'failed' THEN j.segments ELSE row.segments END,
    a.language = coalesce(row.language, a.language)
RETURN row.index AS index, EXISTS { (a)-[:REPORTS]->(:KGTemplate {domain: row.domain}) } AS replaces
