// Open jobs by domain. No parameters.
MATCH (j:KGJob) WHERE j.domain IS NOT NULL AND j.due IS NOT NULL
RETURN j.domain AS domain, count(j) AS jobs ORDER BY domain
