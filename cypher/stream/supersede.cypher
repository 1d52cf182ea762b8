// Keep each article's current version as a revision, and open its jobs again.
// $keys: article keys.
UNWIND $keys AS key
MATCH (a:KGArticle {key: key})
MERGE (a)-[:SUPERSEDES]->(r:KG:KGRevision {digest: a.digest})
SET r += a {.id, .source, .lang, .title, .published, .updated, .url, .text, .summary_only, .text_digest},
    r.same_story = true
WITH a
MATCH (a)-[:HAS_JOB]->(j:KGJob)
SET j = {domain: j.domain, status: 'queued', attempts: 0, due: timestamp(), awaited: false}
