// Stop giving jobs to a domain, and return the articles that have one.
// $domain.
OPTIONAL MATCH (d:KGDomain {name: $domain})
DETACH DELETE d
RETURN count(d) > 0 AS known, COLLECT { MATCH (a:KGArticle)-[:HAS_JOB]->(:KGJob {domain: $domain}) RETURN a.key } AS keys
