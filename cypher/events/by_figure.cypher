// After matching.cypher: one page of the events, in any order. Those that lack the figure come last, by date.
// $filter.sort: 'changed', 'distance', a slot, or null. $filter.figure: how that slot's facets start. $offset, $limit.
WITH e, CASE WHEN $filter.sort IS NULL THEN null
  WHEN $filter.sort = 'changed' THEN e.updated
  WHEN $filter.sort = 'distance' THEN -point.distance(point({latitude: e.latitude, longitude: e.longitude}), point($filter.near.position))
  ELSE last([facet IN e.facets WHERE facet STARTS WITH $filter.figure])
END AS figure
WITH e ORDER BY figure IS NULL, figure DESC, e.day DESC, e.sources DESC, e.id SKIP $offset LIMIT $limit
