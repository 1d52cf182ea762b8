// What the connections of events are made from, and the relationships that they have now.
// An event recalls those that its articles look back on. That is read from both ends, as either may have changed.
// Each part matches the articles anew: a list of them would be carried by every row, and fill the memory.
// $ids. $aftershock: the trigger type.
UNWIND $ids AS id
MATCH (e:KGEvent {id: id}) USING INDEX SEEK e:KGEvent(id)
RETURN e.id AS id, e.title AS title, e.type AS type, e.day AS day,
  COLLECT {
    MATCH (r:KGReport) USING INDEX SEEK r:KGReport(group, order)
    WHERE r.group = e.group AND r.order >= '' AND r.summary IS NOT NULL
    RETURN r.summary ORDER BY r.group DESC, r.order DESC LIMIT 1
  }[0] AS summary,
  e {.id, .group, .day, .time, .magnitude, .latitude, .longitude, .radius_km,
     called_aftershock: 2 * COUNT { (e)<-[:DESCRIBES]-(:KGTemplate)<-[:FROM]-(:KGReport {trigger: $aftershock}) }
       > COUNT { (e)<-[:DESCRIBES]-(:KGTemplate) }} AS shock,
  EXISTS { (e)-[:AFTERSHOCK_OF]-() } OR EXISTS {
    MATCH (e)<-[:DESCRIBES]-(:KGTemplate)<-[:REPORTS]-(a:KGArticle)
    MATCH (a)-[:REPORTS]->(:KGTemplate)<-[:FROM]-(:KGReport {trigger: $aftershock})
  } AS is_among_shocks,
  COLLECT {
    MATCH (e)<-[:DESCRIBES]-(:KGTemplate)<-[:REPORTS]-(a:KGArticle)
    WITH DISTINCT a
    WITH a ORDER BY a.published, a.key
    WITH a.source AS source, split(a.url, '/')[..3] AS parts, count(*) AS articles, collect(a)[0] AS first
    RETURN {source: source, site: first.url, articles: articles, article: first.key, published: first.published}
  } AS sites,
  COLLECT {
    MATCH (e)<-[:DESCRIBES]-(own:KGTemplate)
    MATCH (report:KGReport)-[:FROM]->(own)<-[:REPORTS]-(a:KGArticle)
    MATCH (a)-[:REPORTS]->(t:KGTemplate) WHERE t <> own AND t.domain = own.domain
    MATCH (r:KGReport)-[:FROM]->(t)-[:DESCRIBES]->(other:KGEvent) WHERE other <> e
    UNWIND [[e, report, other, r, t], [other, r, e, report, own]] AS pair
    WITH a, pair[0] AS start, pair[1] AS telling, pair[2] AS end, pair[3] AS told, pair[4] AS template
    WHERE telling.is_main AND told.is_recalled AND NOT (telling.is_recalled AND told.is_main)
    WITH a, start, end, template ORDER BY a.published, a.key, template.position
    WITH start, end, count(DISTINCT a) AS articles, collect(a)[0] AS first, collect(template)[0] AS template
    RETURN {start: start.id, end: end.id, articles: articles, article: first.key, record: template.record}
  } AS recalls,
  [(e)-[r:LOCATED_IN|INVOLVES|REPORTED_BY]->(n:KGShared) |
    {node: elementId(r), relationship: {type: type(r), start: e.id, end: n.key, properties: properties(r)}}]
  + [(e)-[r:RECALLS WHERE r.article IS NOT NULL]-(:KGEvent) |
    {node: elementId(r), relationship: {type: type(r), start: startNode(r).id, end: endNode(r).id, properties: properties(r)}}]
  AS stored
