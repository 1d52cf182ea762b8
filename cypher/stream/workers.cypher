// The running workers. No parameters.
MATCH (w:KGWorker) WHERE w.until > timestamp()
RETURN w.id AS id, w.domains AS domains, w.models AS models ORDER BY id
