// Where some relationships come from: a span of an article, or the statement of a catalogue or an analyst.
// $relationships: element ids.
UNWIND $relationships AS id
MATCH ()-[r]->() WHERE elementId(r) = id
OPTIONAL MATCH (a:KGArticle {key: r.article}) USING INDEX SEEK a:KGArticle(key)
RETURN id, r.statement AS statement, r.start AS start, r.end AS end, a {.key, .id, .url, .published} AS article,
       CASE r.field WHEN 'title' THEN a.title ELSE a.text END AS text
