// Articles by key, id or URL, or all those of a source.
// $names: keys, ids or URLs; empty for every article of the source. $source: or null.
MATCH (a:KGArticle)
WHERE ($source IS NULL OR a.source = $source) AND ($names = [] OR a.key IN $names OR a.id IN $names OR a.url IN $names)
RETURN a.key AS key, a.id AS id, a.url AS url, a.source AS source, left(a.text, 60) AS opening ORDER BY key
