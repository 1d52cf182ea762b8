// After events/matching.cypher: all that the charts need, from one pass over the events, since that pass is slow.
// `spots` are kg.dashboard.maps.Spot. `units` has, for days, months and years, how many events are dated that
// exactly, and the latest [period, count] pairs.
// $periods: how many pairs.
WITH collect(e) AS matching
RETURN size(matching) AS total, COLLECT {
  UNWIND matching AS e
  WITH e.latitude AS latitude, e.longitude AS longitude, e.type AS type,
       max(e.radius_km) AS radius_km, count(e) AS events, min(e.id) AS id
  WHERE latitude IS NOT NULL AND longitude IS NOT NULL AND type IS NOT NULL
  RETURN [latitude, longitude, radius_km, type, events, id]
} AS spots, COLLECT {
  UNWIND matching AS e
  WITH e.day AS day, count(e) AS events
  UNWIND [['day', 10], ['month', 7], ['year', 4]] AS unit
  WITH unit, day, events WHERE size(day) >= unit[1]
  WITH unit[0] AS unit, left(day, unit[1]) AS period, sum(events) AS events ORDER BY period DESC
  WITH unit, sum(events) AS total, collect([period, events])[..$periods] AS latest
  RETURN {unit: unit, total: total, latest: latest}
} AS units
