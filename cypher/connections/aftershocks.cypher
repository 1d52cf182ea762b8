// The quakes whose main shock may have changed with some events, each with those that it may follow:
// the quakes that its articles report too, and the 20 largest within whose days and reach it lies.
// $rows: {id, band, until, reach_km}: where and when each may have aftershocks. $most_days: for how long any may.
// $aftershock: the trigger type.
UNWIND $rows AS row
MATCH (e:KGEvent {id: row.id}) USING INDEX SEEK e:KGEvent(id)
CALL (e, row) {
  RETURN e AS a
  UNION
  MATCH (e)<-[:AFTERSHOCK_OF]-(a:KGEvent) RETURN a
  UNION
  MATCH (e)<-[:DESCRIBES]-(:KGTemplate)<-[:REPORTS]-(:KGArticle)-[:REPORTS]->(:KGTemplate)-[:DESCRIBES]->(a:KGEvent)
  WHERE a.called_aftershock OR a.shock_band IS NOT NULL AND e.day <= a.day <= row.until
  RETURN a
  UNION
  MATCH (a:KGEvent) USING INDEX SEEK a:KGEvent(shock_band, day)
  WHERE a.shock_band IN [row.band - 1, row.band, row.band + 1] AND e.day <= a.day <= row.until
    AND coalesce(a.magnitude <= e.magnitude, true)
    AND point.distance(point(a {.latitude, .longitude}), point(e {.latitude, .longitude})) <= 1010 * row.reach_km
  RETURN a
}
WITH DISTINCT a
WITH a, CASE WHEN a.shock_band IS NOT NULL THEN toString(date(a.day) + duration({days: $most_days})) END AS latest, COLLECT {
  MATCH (a)<-[:DESCRIBES]-(:KGTemplate)<-[:REPORTS]-(:KGArticle)-[:REPORTS]->(:KGTemplate)-[:DESCRIBES]->(e:KGEvent)
  RETURN DISTINCT e
} AS together
RETURN a {.id, .group, .day, .time, .magnitude, .latitude, .longitude, .radius_km, .called_aftershock} AS shock,
  COLLECT {
    CALL (a, latest, together) {
      UNWIND together AS e RETURN e
      UNION
      MATCH (e:KGEvent) USING INDEX SEEK e:KGEvent(shock_band, shock_until)
      WHERE e.shock_band IN [a.shock_band - 1, a.shock_band, a.shock_band + 1] AND a.day <= e.shock_until <= latest
        AND e.day <= a.day AND coalesce(a.magnitude <= e.magnitude, true)
        AND point.distance(point(a {.latitude, .longitude}), point(e {.latitude, .longitude})) <= 1010 * e.shock_reach_km
      RETURN e ORDER BY coalesce(e.magnitude, 0) DESC, e.group LIMIT 20
    }
    WITH e WHERE e <> a AND e.type = a.type AND NOT (e.hidden OR e.doubtful)
    RETURN e {.id, .group, .day, .time, .magnitude, .latitude, .longitude, .radius_km, .called_aftershock, together: e IN together}
  } AS others,
  COLLECT {
    WITH a WHERE a.called_aftershock
    MATCH (a)<-[:DESCRIBES]-(t:KGTemplate)<-[:FROM]-(:KGReport {trigger: $aftershock})
    MATCH (t)<-[:REPORTS]-(article:KGArticle)
    RETURN {article: article.key, record: t.record} ORDER BY article.published, t.id LIMIT 1
  }[0] AS mention,
  [(a)-[r:AFTERSHOCK_OF WHERE r.inferred IS NOT NULL]->(main:KGEvent) |
    {node: elementId(r), relationship: {type: type(r), start: a.id, end: main.id, properties: properties(r)}}] AS stored
