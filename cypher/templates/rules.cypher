// The rules in force of each domain, the oldest first. No parameters.
MATCH (r:KGRules)
WITH r ORDER BY r.registered, r.digest
WITH r.domain AS domain, collect(r)[-1] AS latest
RETURN latest.record AS record ORDER BY latest.registered, domain
