// The paper's matrix at length 1: log(1 + R) for the meta-path a-d.
// A step from x scores its weight over the number of x's neighbours of the next type, and R sums the steps.
// $build: the `build` of a :Network.
MATCH (e:KGEntity {build: $build})-[r:CO_OCCURS]->(t:KGTrigger)
WITH e, t.type AS d, avg(r.weight) AS score
RETURN e.type AS entity_type, d AS trigger_type, log(1 + sum(score)) AS value
