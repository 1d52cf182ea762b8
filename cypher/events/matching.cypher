// The events that pass a filter, as `e`. by_date, by_figure, count and timeline go on from here.
// $filter: one map, since Neo4j would plan anew for each mix of null and other parameters. Its keys:
// type: in lower case, or null. since, until: a year, month or day, or null. all, main: booleans.
// only: 'news', 'catalogue' or null. urgency: the least; see storing.py.
// confidence: the least, or null. sources: the least. period: a year, month or day, or null.
// place: {country}, or null; without a country, name_pattern is a regular expression. area: {south, west, north, east}, or null.
// changed: a time in milliseconds, or null. near: {position, km, vagueness}, or null. sort: see by_figure.cypher.
// conditions: {slot, operator, negated, text, number, is_moment}.
MATCH (e:KGEvent)
WHERE e.day >= '' AND ($filter.type IS NULL OR toLower(e.type) = $filter.type)
  AND ($filter.all OR e.listed) AND (NOT $filter.main OR e.main)
  AND ($filter.only IS NULL OR e.only = $filter.only) AND ($filter.urgency = 0 OR e.urgency >= $filter.urgency)
  AND ($filter.since IS NULL OR e.day <> '' AND e.day >= left($filter.since, size(e.day)))
  AND ($filter.until IS NULL OR e.day <> '' AND left(e.day, size($filter.until)) <= $filter.until)
  AND ($filter.confidence IS NULL OR e.confidence >= $filter.confidence) AND ($filter.sources <= 1 OR e.sources >= $filter.sources)
  AND ($filter.place IS NULL OR CASE WHEN $filter.place.country <> '' THEN toUpper($filter.place.country) IN e.countries
    ELSE any(name IN e.places WHERE name =~ $filter.name_pattern) END)
  AND ($filter.period IS NULL OR e.day STARTS WITH $filter.period)
  AND ($filter.area IS NULL
    OR $filter.area.south <= e.latitude <= $filter.area.north AND $filter.area.west <= e.longitude <= $filter.area.east)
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
        // Only a date and a date, or a time and a time, sort as their characters do.
        WHEN NOT text =~ CASE WHEN c.text CONTAINS ':' THEN '[0-9]{2}:.*' ELSE '[0-9]{4}(-.*)?' END THEN false
        WHEN c.operator = '<' THEN text < c.text WHEN c.operator = '<=' THEN left(text, size(c.text)) <= c.text
        WHEN c.operator = '>' THEN left(text, size(c.text)) > c.text ELSE text >= c.text END)))
