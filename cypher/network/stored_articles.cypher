// Every article that has templates, with them, in a fixed order. No parameters.
MATCH (a:KGArticle) WHERE a.key >= '' AND EXISTS { (a)-[:REPORTS]->(:KGTemplate) }
WITH a ORDER BY a.key
RETURN coalesce(a.id, a.key) AS id, a.title AS title, a.text AS text,
       COLLECT { MATCH (a)-[:REPORTS]->(t:KGTemplate) RETURN t.record } AS records
