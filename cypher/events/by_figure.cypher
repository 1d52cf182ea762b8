// After matching.cypher: one page of the events, by the figure that $filter.sort names. Those that lack it come last.
// $offset, $limit.
WITH e, CASE $filter.sort
  WHEN 'changed' THEN e.updated
  WHEN 'distance' THEN -point.distance(point({latitude: e.latitude, longitude: e.longitude}), point($filter.near.position))
  ELSE COLLECT { UNWIND range(0, size(e.numbered) - 1) AS i WITH i WHERE e.numbered[i] = $filter.sort RETURN max(e.numbers[i]) }[0]
END AS figure
WITH e ORDER BY figure IS NULL, figure DESC, e.day DESC, e.sources DESC, e.id SKIP $offset LIMIT $limit
