// Constraints and indexes of events. No parameters.
CREATE CONSTRAINT kg_event_id IF NOT EXISTS FOR (e:KGEvent) REQUIRE e.id IS UNIQUE;
CREATE INDEX kg_event_day IF NOT EXISTS FOR (e:KGEvent) ON (e.day);
CREATE CONSTRAINT kg_redirect_id IF NOT EXISTS FOR (r:KGRedirect) REQUIRE r.id IS UNIQUE;
CREATE INDEX kg_redirect_to IF NOT EXISTS FOR (r:KGRedirect) ON (r.to);
CREATE INDEX kg_event_updated IF NOT EXISTS FOR (e:KGEvent) ON (e.updated);
// The keyword analyzer keeps each facet whole. A list must show a correction at once, so this index never lags.
CREATE FULLTEXT INDEX kg_event_facets IF NOT EXISTS FOR (e:KGEvent) ON EACH [e.facets]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'keyword', `fulltext.eventually_consistent`: false}};
