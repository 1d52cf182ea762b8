// Constraints and indexes of the typed networks, on our own labels only. No parameters.
// A key is a hash, because an index refuses a value of more than about 8 kB.
CREATE CONSTRAINT kg_network_name IF NOT EXISTS FOR (n:KGNetwork) REQUIRE n.name IS UNIQUE;
CREATE CONSTRAINT kg_entity_key IF NOT EXISTS FOR (n:KGEntity) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT kg_trigger_key IF NOT EXISTS FOR (n:KGTrigger) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT kg_node_type_key IF NOT EXISTS FOR (n:KGNodeType) REQUIRE n.key IS UNIQUE;
CREATE CONSTRAINT kg_meta_path_rank IF NOT EXISTS FOR (n:KGMetaPath) REQUIRE (n.build, n.length, n.rank) IS UNIQUE;
CREATE INDEX kg_entity_build IF NOT EXISTS FOR (n:KGEntity) ON (n.build);
CREATE INDEX kg_trigger_build IF NOT EXISTS FOR (n:KGTrigger) ON (n.build);
CREATE INDEX kg_node_type_build IF NOT EXISTS FOR (n:KGNodeType) ON (n.build);
CREATE INDEX kg_meta_path_build IF NOT EXISTS FOR (n:KGMetaPath) ON (n.build);
