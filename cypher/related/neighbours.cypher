// The events that one recalls or follows, and those that recall or follow it.
// `own` and `other` count each end's relationships of that type and direction.
// $id. $limit.
MATCH (e:KGEvent {id: $id})-[r:RECALLS|AFTERSHOCK_OF]-(o:KGEvent) WHERE o <> e AND NOT (o.hidden OR o.doubtful)
WITH e, r, o, startNode(r) AS start, endNode(r) AS end ORDER BY start = e DESC, type(r), r.articles DESC, o.id LIMIT $limit
RETURN o {key: o.id, name: o.title, .type, .day} AS node, elementId(r) AS relationship, start = e AS is_outgoing,
       CASE WHEN r:RECALLS THEN 'recalls' ELSE 'aftershock of' END AS relation,
       CASE WHEN r:RECALLS THEN COUNT { (start)-[:RECALLS]->() } ELSE 1 END AS own,
       CASE WHEN r:RECALLS THEN COUNT { (end)<-[:RECALLS]-() } ELSE COUNT { (end)<-[:AFTERSHOCK_OF]-() } END AS other
