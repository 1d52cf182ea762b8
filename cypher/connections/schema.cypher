// Constraints and indexes of the events' connections. No parameters.
// `unconnected` exists only while work is open, and `shock_band` only on notable quakes, so those stay small.
// `to` and `day` let a query take a hub's events around one day, without passing its others.
CREATE CONSTRAINT kg_shared_key IF NOT EXISTS FOR (n:KGShared) REQUIRE n.key IS UNIQUE;
CREATE INDEX kg_shared_unconnected IF NOT EXISTS FOR (n:KGShared) ON (n.unconnected);
CREATE INDEX kg_actor_spelling IF NOT EXISTS FOR (a:KGActor) ON (a.spelling);
CREATE INDEX kg_event_unconnected IF NOT EXISTS FOR (e:KGEvent) ON (e.unconnected);
CREATE INDEX kg_event_shock IF NOT EXISTS FOR (e:KGEvent) ON (e.shock_band, e.day);
CREATE INDEX kg_event_shock_until IF NOT EXISTS FOR (e:KGEvent) ON (e.shock_band, e.shock_until);
CREATE INDEX kg_located_in IF NOT EXISTS FOR ()-[r:LOCATED_IN]-() ON (r.to, r.day);
CREATE INDEX kg_involves IF NOT EXISTS FOR ()-[r:INVOLVES]-() ON (r.to, r.day);
