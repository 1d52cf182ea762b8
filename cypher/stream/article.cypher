// One article with its jobs and templates.
// $key: the article's key.
MATCH (a:KGArticle {key: $key})
RETURN a {.key, .id, .source, .title, .published, .updated, .url, .status, .reason, .text,
          language: coalesce(a.language, a.lang), summary_only: coalesce(a.summary_only, false)} AS article,
       COUNT { (a)-[:SUPERSEDES]->(:KGRevision) } AS revisions,
       COLLECT { MATCH (a)-[:HAS_JOB]->(j:KGJob) RETURN j {.domain, .status, .reason, .segments} ORDER BY j.domain } AS jobs,
       COLLECT {
         MATCH (a)-[:REPORTS]->(t:KGTemplate)<-[:FROM]-(r:KGReport)
         RETURN t {.domain, .position, .model, .record, report: r.record} ORDER BY t.domain, t.position
       } AS templates
