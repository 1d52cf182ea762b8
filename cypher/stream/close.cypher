// Record how jobs ended, unless the article has changed or another worker finished first. A lapsed lease does
// not matter, as the result is still right. Returns the rows taken, whether they are old news,
// whether they replace templates, and whether the article may have the work of another domain.
// $rows: {index, key, digest, domain, model, status, reason, language, segments}.
// A failure keeps the old segments, as it does the old templates.
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key})-[:HAS_JOB]->(j:KGJob) USING INDEX SEEK a:KGArticle(key)
WHERE a.digest = row.digest AND j.domain = row.domain AND j.status IN ['queued', 'failed']
  AND coalesce(j.wanted, row.model) = row.model
WITH row, a, j, j.is_old_news IS NOT NULL AS is_old_news
SET j += row {.status, .reason, .model}, j.due = null, j.lease = null, j.wanted = null,
    j.is_old_news = CASE WHEN row.status = 'failed' THEN j.is_old_news END,
    j.segments = CASE WHEN row.status = 'failed' THEN j.segments ELSE row.segments END,
    a.language = coalesce(row.language, a.language)
WITH row, a, is_old_news, [(a)-[:REPORTS]->(t:KGTemplate) | t.domain] AS domains
RETURN row.index AS index, is_old_news, row.domain IN domains AS replaces,
       domains <> [] OR COUNT { (a)-[:HAS_JOB]->() } > 1 AS has_other_work
