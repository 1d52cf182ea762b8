"""The graph in Neo4j: networks, meta-paths, articles, templates and events."""
