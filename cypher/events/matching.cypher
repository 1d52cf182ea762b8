// The events that pass a filter, as `e`. by_date, by_figure, count and timeline go on from here.
// $filter: one map, since Neo4j would plan anew for each mix of null and other parameters. Its keys:
// type: in lower case, or null. since, until: a year, month or day, or null. all, main, placed: booleans.
// only: 'news', 'catalogue' or null. urgency: the least; see storing.py.
// confidence: the least, or null. sources: the least. place: {name, country}, or null.
// changed: a time in milliseconds, or null. near: {position, km, vagueness}, or null. sort: see by_figure.cypher.
// conditions: {slot, operator, negated, text, number, is_moment}.
MATCH (e:KGEvent)
WHERE e.day >= '' AND ($filter.type IS NULL OR toLower(e.type) = $filter.type)
  AND ($filter.all OR e.listed) AND (NOT $filter.main OR e.main) AND (NOT $filter.placed OR e.latitude IS NOT NULL)
  AND ($filter.only IS NULL OR e.only = $filter.only) AND ($filter.urgency = 0 OR e.urgency >= $filter.urgency)
  AND ($filter.since IS NULL OR e.day <> '' AND e.day >= left($filter.since, size(e.day)))
  AND ($filter.until IS NULL OR e.day <> '' AND left(e.day, size($filter.until)) <= $filter.until)
  AND ($filter.confidence IS NULL OR e.confidence >= $filter.confidence) AND ($filter.sources <= 1 OR e.sources >= $filter.sources)
  AND ($filter.place IS NULL OR any(name IN e.places WHERE name CONTAINS $filter.place.name OR name = $filter.place.country))
  AND ($filter.changed IS NULL OR e.updated >= $filter.changed)
  AND ($filter.near IS NULL OR coalesce(e.radius_km, 0) <= $filter.near.vagueness
    AND point.distance(point({latitude: e.latitude, longitude: e.longitude}), point($filter.near.position)) <= 1000 * $filter.near.km)
  AND all(c IN $filter.conditions WHERE c.negated <> (
    c.number IS NOT NULL AND any(i IN range(0, size(e.numbered) - 1) WHERE e.numbered[i] = c.slot AND
      CASE c.operator WHEN '=' THEN e.numbers[i] = c.number
        WHEN '<' THEN e.numbers[i] < c.number WHEN '<=' THEN e.numbers[i] <= c.number
        WHEN '>' THEN e.numbers[i] > c.number WHEN '>=' THEN e.numbers[i] >= c.number ELSE false END)
    OR any(text IN [term IN e.terms WHERE term STARTS WITH c.slot + '=' | substring(term, size(c.slot) + 1)] WHERE
      CASE WHEN c.operator = '~' THEN text CONTAINS c.text
        WHEN NOT c.is_moment THEN c.operator = '=' AND text = c.text
        // A year or a month stands for all its days.
        WHEN c.operator = '=' THEN text = c.text OR text STARTS WITH c.text + '-'
        WHEN c.operator = '<' THEN text < c.text WHEN c.operator = '<=' THEN left(text, size(c.text)) <= c.text
        WHEN c.operator = '>' THEN left(text, size(c.text)) > c.text ELSE text >= c.text END)))
