// Some articles whose templates are still in format 1, with those of one domain in their order.
// An unlinked template that a revision wrote may stand for an event whose id waits for it.
// $limit.
MATCH (t:KGTemplate) WHERE t.sighting IS NOT NULL
WITH t LIMIT $limit
MATCH (a:KGArticle)-[:REPORTS]->(t)
WITH DISTINCT a, t.domain AS domain
RETURN a.key AS key, a {.title, .published, .updated, .text, lang: a.language} AS article, domain, COLLECT {
  MATCH (a)-[:REPORTS]->(t:KGTemplate {domain: domain})
  OPTIONAL MATCH (t)-[:DESCRIBES]->(e:KGEvent)
  RETURN t {.record, .account, node: elementId(t), is_news: t.unlinked IS NOT NULL,
            former: coalesce(e.id, CASE WHEN EXISTS { (:KGRedirect {to: t.id}) } THEN t.id END)} AS template
  ORDER BY t.position
} AS templates
