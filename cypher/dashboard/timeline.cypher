// After events/matching.cypher: for days, months and years, how many events are dated that exactly, and the
// latest [period, count] pairs. One pass serves all three.
// $periods: how many pairs.
WITH e.day AS day, count(e) AS events
UNWIND [['day', 10], ['month', 7], ['year', 4]] AS unit
WITH unit, day, events WHERE size(day) >= unit[1]
WITH unit[0] AS unit, left(day, unit[1]) AS period, sum(events) AS events ORDER BY period DESC
RETURN unit, sum(events) AS total, collect([period, events])[..$periods] AS latest
