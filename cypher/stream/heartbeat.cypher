// Say that a worker is running, and register its domains so that they get jobs also while it is away.
// $id: the worker's. $domains: sorted. $models: their hashes. $ttl_ms: how long this holds; 0 when it stops.
MERGE (w:KGWorker {id: $id})
SET w:KG, w.domains = $domains, w.models = $models, w.until = timestamp() + $ttl_ms
FOREACH (name IN $domains | MERGE (d:KGDomain {name: name}) ON CREATE SET d:KG)
WITH count(*) AS done
MATCH (gone:KGWorker) WHERE gone.until <= timestamp() - CASE WHEN gone.id = $id THEN 0 ELSE 3600000 END
DELETE gone
