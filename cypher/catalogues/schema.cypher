// Constraints of the catalogues' records. No parameters.
CREATE CONSTRAINT kg_record_key IF NOT EXISTS FOR (r:KGRecord) REQUIRE r.key IS UNIQUE;
CREATE CONSTRAINT kg_record_id_key IF NOT EXISTS FOR (i:KGRecordId) REQUIRE i.key IS UNIQUE;
