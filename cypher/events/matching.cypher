// After with_facets, with_ids, last_dated or last_changed: those of the events `e` that pass a filter.
// $filter: one map, since Neo4j would plan anew for each mix of null and other parameters. Its keys:
// clauses: {ranges: {low, high, part}, negated}, as in kg.events.facets.
// changed: a time in milliseconds, or null. near: {position, km, vagueness}, or null.
WITH e WHERE ($filter.changed IS NULL OR e.updated >= $filter.changed)
  AND ($filter.near IS NULL OR coalesce(e.radius_km, 0) <= $filter.near.vagueness
    AND point.distance(point({latitude: e.latitude, longitude: e.longitude}), point($filter.near.position)) <= 1000 * $filter.near.km)
  AND all(clause IN $filter.clauses WHERE clause.negated <> any(range IN clause.ranges WHERE
    CASE WHEN range.high IS NULL THEN range.low IN e.facets
      ELSE any(facet IN e.facets WHERE range.low <= facet < range.high
        AND (range.part IS NULL OR substring(facet, size(range.low) + 1) CONTAINS range.part)) END))
