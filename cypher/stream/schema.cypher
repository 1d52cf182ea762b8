// Constraints and indexes of the stream. No parameters.
// `unplanned` and `due` exist only while work is open, so their indexes stay small however large the graph.
// Queries that start from a key demand a seek in its index: a plan made while the graph was small would scan.
CREATE CONSTRAINT kg_article_key IF NOT EXISTS FOR (a:KGArticle) REQUIRE a.key IS UNIQUE;
CREATE INDEX kg_article_identity IF NOT EXISTS FOR (a:KGArticle) ON (a.identity);
CREATE INDEX kg_article_status IF NOT EXISTS FOR (a:KGArticle) ON (a.status);
CREATE INDEX kg_article_received IF NOT EXISTS FOR (a:KGArticle) ON (a.received);
CREATE INDEX kg_article_unplanned IF NOT EXISTS FOR (a:KGArticle) ON (a.unplanned);
CREATE INDEX kg_article_finished IF NOT EXISTS FOR (a:KGArticle) ON (a.finished);
CREATE INDEX kg_job_due IF NOT EXISTS FOR (j:KGJob) ON (j.domain, j.due);
CREATE CONSTRAINT kg_domain_name IF NOT EXISTS FOR (d:KGDomain) REQUIRE d.name IS UNIQUE;
CREATE CONSTRAINT kg_worker_id IF NOT EXISTS FOR (w:KGWorker) REQUIRE w.id IS UNIQUE;
CREATE CONSTRAINT kg_deleted_key IF NOT EXISTS FOR (d:KGDeleted) REQUIRE d.key IS UNIQUE;
CREATE INDEX kg_deleted_identity IF NOT EXISTS FOR (d:KGDeleted) ON (d.identity);
CREATE CONSTRAINT kg_feed_key IF NOT EXISTS FOR (f:KGFeed) REQUIRE f.key IS UNIQUE;
