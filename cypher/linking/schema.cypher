// Constraints and indexes of the linker. No parameters.
// `waiting` and `former` exist only until the linker has taken a report, so their indexes stay small.
CREATE CONSTRAINT kg_rules_digest IF NOT EXISTS FOR (r:KGRules) REQUIRE r.digest IS UNIQUE;
CREATE CONSTRAINT kg_block_id IF NOT EXISTS FOR (b:KGBlock) REQUIRE b.id IS UNIQUE;
CREATE INDEX kg_report_waiting IF NOT EXISTS FOR (r:KGReport) ON (r.waiting);
CREATE INDEX kg_report_former IF NOT EXISTS FOR (r:KGReport) ON (r.former);
CREATE INDEX kg_report_block IF NOT EXISTS FOR (r:KGReport) ON (r.block, r.order);
CREATE INDEX kg_report_group IF NOT EXISTS FOR (r:KGReport) ON (r.group, r.order);
CREATE INDEX kg_report_identity IF NOT EXISTS FOR (r:KGReport) ON (r.identity);
CREATE INDEX kg_identity_id IF NOT EXISTS FOR (i:KGIdentity) ON (i.id);
CREATE INDEX kg_identity_days IF NOT EXISTS FOR (i:KGIdentity) ON (i.key, i.last);
CREATE INDEX kg_event_group IF NOT EXISTS FOR (e:KGEvent) ON (e.group);
CREATE INDEX kg_report_part IF NOT EXISTS FOR (r:KGReport) ON (r.part, r.order);
CREATE INDEX kg_report_source IF NOT EXISTS FOR (r:KGReport) ON (r.source);
CREATE INDEX kg_report_correction IF NOT EXISTS FOR (r:KGReport) ON (r.correction);
CREATE CONSTRAINT kg_part_id IF NOT EXISTS FOR (p:KGPart) REQUIRE p.id IS UNIQUE;
CREATE INDEX kg_part_base IF NOT EXISTS FOR (p:KGPart) ON (p.base);
CREATE INDEX kg_part_block IF NOT EXISTS FOR (p:KGPart) ON (p.block);
CREATE INDEX kg_part_open IF NOT EXISTS FOR (p:KGPart) ON (p.block, p.last_moment);
CREATE INDEX kg_part_shelf IF NOT EXISTS FOR (p:KGPart) ON (p.shelf, p.first);
CREATE INDEX kg_part_joined IF NOT EXISTS FOR (p:KGPart) ON (p.joined);
