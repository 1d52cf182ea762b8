// How many templates are still in format 1. No parameters.
MATCH (t:KGTemplate) WHERE t.sighting IS NOT NULL
RETURN count(t) AS total
