// Every article that was read or skipped, with its templates in order. No parameters.
MATCH (a:KGArticle) WHERE a.status IN ['done', 'skipped']
RETURN a.id AS id, a.language AS lang, a.reason AS skipped,
       COLLECT { MATCH (a)-[:REPORTS]->(t:KGTemplate) RETURN t.record ORDER BY t.domain, t.position } AS records
