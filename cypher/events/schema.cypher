// Constraints and indexes of events. No parameters.
// `unlinked` exists only while a template waits for the linker, so its index stays small.
CREATE CONSTRAINT kg_linker_name IF NOT EXISTS FOR (l:KGLinker) REQUIRE l.name IS UNIQUE;
CREATE INDEX kg_template_unlinked IF NOT EXISTS FOR (t:KGTemplate) ON (t.unlinked);
CREATE INDEX kg_template_profile IF NOT EXISTS FOR (t:KGTemplate) ON (t.profile);
CREATE INDEX kg_profile_id IF NOT EXISTS FOR (s:KGProfile) ON (s.id);
CREATE INDEX kg_profile_cell IF NOT EXISTS FOR (s:KGProfile) ON (s.cell, s.founds, s.first);
CREATE CONSTRAINT kg_event_id IF NOT EXISTS FOR (e:KGEvent) REQUIRE e.id IS UNIQUE;
CREATE INDEX kg_event_day IF NOT EXISTS FOR (e:KGEvent) ON (e.day);
CREATE INDEX kg_event_sequence IF NOT EXISTS FOR (e:KGEvent) ON (e.sequence);
CREATE CONSTRAINT kg_summary_id IF NOT EXISTS FOR (t:KGSummary) REQUIRE t.id IS UNIQUE;
CREATE CONSTRAINT kg_redirect_id IF NOT EXISTS FOR (r:KGRedirect) REQUIRE r.id IS UNIQUE;
CREATE INDEX kg_redirect_to IF NOT EXISTS FOR (r:KGRedirect) ON (r.to);
CREATE CONSTRAINT kg_follower_key IF NOT EXISTS FOR (f:KGFollower) REQUIRE f.key IS UNIQUE;
CREATE INDEX kg_alert_event IF NOT EXISTS FOR (a:KGAlert) ON (a.event);
