// How many templates wait for the linker. No parameters.
MATCH (t:KGTemplate) USING INDEX t:KGTemplate(unlinked) WHERE t.unlinked >= 0
RETURN count(t) AS templates
