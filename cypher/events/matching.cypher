// The events that pass a filter, as `e`. It is the start of list, count, timeline, export and news.
// $type: in lower case, or null. $since, $until: a year, month or day, or null. $main, $placed: booleans.
// $confidence: the least, or null. $sources: the least. $place: {name, country}, or null.
// $conditions: {slot, operator, negated, text, number, is_moment}.
MATCH (e:KGEvent)
WHERE e.day >= '' AND ($type IS NULL OR toLower(e.type) = $type)
  AND (NOT $main OR e.main) AND (NOT $placed OR e.latitude IS NOT NULL)
  AND ($since IS NULL OR e.day <> '' AND e.day >= left($since, size(e.day)))
  AND ($until IS NULL OR e.day <> '' AND left(e.day, size($until)) <= $until)
  AND ($confidence IS NULL OR e.confidence >= $confidence) AND ($sources <= 1 OR e.sources >= $sources)
  AND ($place IS NULL OR any(name IN e.places WHERE name CONTAINS $place.name OR name = $place.country))
  AND all(c IN $conditions WHERE c.negated <> (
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
