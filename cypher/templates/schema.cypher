// Constraints of the templates. No parameters.
CREATE CONSTRAINT kg_place_key IF NOT EXISTS FOR (p:KGPlace) REQUIRE p.key IS UNIQUE;
