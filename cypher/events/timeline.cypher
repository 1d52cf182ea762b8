// After matching.cypher: how many fall in each period. An event that is dated less exactly is left out.
// $length: 10 for days, 7 for months, 4 for years.
  AND size(e.day) >= $length
RETURN left(e.day, $length) AS period, count(e) AS events ORDER BY period
