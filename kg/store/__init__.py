"""The graph in Neo4j: the connection, the schema and its format record, locks, and running queries."""
