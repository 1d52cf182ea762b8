// Constraints and indexes of alerts. No parameters.
CREATE CONSTRAINT kg_follower_key IF NOT EXISTS FOR (f:KGFollower) REQUIRE f.key IS UNIQUE;
CREATE INDEX kg_alert_event IF NOT EXISTS FOR (a:KGAlert) ON (a.event);
CREATE INDEX kg_event_news IF NOT EXISTS FOR (e:KGEvent) ON (e.news_block, e.news_sequence);
