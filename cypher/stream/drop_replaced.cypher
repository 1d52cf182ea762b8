// Delete the jobs of domains that have been replaced, unless a worker serves them. Returns the articles and
// domains whose templates are to go too.
// $rows: {key, domain}.
WITH COLLECT { MATCH (w:KGWorker) WHERE w.until > timestamp() UNWIND w.domains AS name RETURN name } AS served
UNWIND $rows AS row
MATCH (a:KGArticle {key: row.key}) USING INDEX SEEK a:KGArticle(key) WHERE NOT row.domain IN served
CALL (a, row) { MATCH (a)-[:HAS_JOB]->(j:KGJob {domain: row.domain}) DETACH DELETE j }
WITH a, row WHERE EXISTS { (a)-[:REPORTS]->(:KGTemplate {domain: row.domain}) }
RETURN row.key AS key, row.domain AS domain
