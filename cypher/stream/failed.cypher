// Articles with a failed job. No parameters.
MATCH (a:KGArticle) WHERE a.status IN ['failed', 'queued'] AND EXISTS { (a)-[:HAS_JOB]->(:KGJob {status: 'failed'}) }
RETURN a.key AS key
