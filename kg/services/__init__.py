"""Where Neo4j and Redis are: the user's own servers if set, else private ones, started when needed."""

from kg.services.addresses import Login, Unavailable, broker_url, neo4j_login

__all__ = ["Login", "Unavailable", "broker_url", "neo4j_login"]
