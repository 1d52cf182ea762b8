// How many articles have each status. Nearly all are done, so those are not counted one by one. No parameters.
WITH COUNT { MATCH (a:KGArticle {status: 'queued'}) USING INDEX SEEK a:KGArticle(status) } AS queued,
     COUNT { MATCH (a:KGArticle {status: 'skipped'}) USING INDEX SEEK a:KGArticle(status) } AS skipped,
     COUNT { MATCH (a:KGArticle {status: 'failed'}) USING INDEX SEEK a:KGArticle(status) } AS failed
RETURN queued, COUNT { (:KGArticle) } - queued - skipped - failed AS done, skipped, failed
