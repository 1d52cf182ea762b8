// Open a job wherever an article has no result from one of these models. Returns the articles with such a job.
// $keys: article keys. $models: domain to model hash. $labelled: how the hash of labels starts.
// $is_old_news: whether a finished article's new result is to raise no alert.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
UNWIND keys($models) AS domain
MERGE (a)-[:HAS_JOB]->(j:KG:KGJob {domain: domain})
  ON CREATE SET j.status = 'queued', j.attempts = 0, j.due = timestamp()
WITH a, j, $models[domain] AS model
// No model replaces the templates that labels gave.
WHERE j.status = 'queued' OR coalesce(j.model, '') <> model
  AND (model STARTS WITH $labelled OR NOT coalesce(j.model, '') STARTS WITH $labelled)
// `wanted` keeps workers that still run the old model away.
SET j += CASE WHEN j.status = 'queued' THEN {} ELSE {status: 'queued', attempts: 0, due: timestamp(), reason: null} END,
    j.wanted = CASE WHEN j.model IS NOT NULL OR model STARTS WITH $labelled THEN model END, j.awaited = true,
    j.is_old_news = CASE WHEN $is_old_news AND a.status IN ['done', 'skipped'] THEN true ELSE j.is_old_news END
RETURN DISTINCT a.key AS key
