// The events of some shared nodes, each with all its links to those nodes. A hub gives only those nearest to a day.
// `own` counts the event's links of that type.
// $keys. $day. $limit: of a node's events before the day, and after it.
UNWIND $keys AS key
CALL (key) {
  MATCH (e)-[r:LOCATED_IN]->() USING INDEX SEEK r:LOCATED_IN(to, day) WHERE r.to = key AND r.day <= $day
  RETURN e ORDER BY r.to DESC, r.day DESC LIMIT $limit
  UNION ALL
  MATCH (e)-[r:LOCATED_IN]->() USING INDEX SEEK r:LOCATED_IN(to, day) WHERE r.to = key AND r.day > $day
  RETURN e ORDER BY r.to, r.day LIMIT $limit
  UNION ALL
  MATCH (e)-[r:INVOLVES]->() USING INDEX SEEK r:INVOLVES(to, day) WHERE r.to = key AND r.day <= $day
  RETURN e ORDER BY r.to DESC, r.day DESC LIMIT $limit
  UNION ALL
  MATCH (e)-[r:INVOLVES]->() USING INDEX SEEK r:INVOLVES(to, day) WHERE r.to = key AND r.day > $day
  RETURN e ORDER BY r.to, r.day LIMIT $limit
}
WITH DISTINCT e WHERE e:KGEvent AND NOT (e.hidden OR e.doubtful)
WITH e, COUNT { (e)-[:INVOLVES]->() } AS actors, COUNT { (e)-[:LOCATED_IN]->() } AS locations
RETURN e {key: e.id, name: e.title, .type, .day} AS node,
       [(e)-[r:INVOLVES|LOCATED_IN WHERE r.to IN $keys]->() |
         {key: r.to, relationship: elementId(r), relation: coalesce(r.role, 'located in'),
          own: CASE WHEN r:INVOLVES THEN actors ELSE locations END}] AS links
