"""Where Neo4j and Redis are: the user's own servers if set, else private ones, started when needed."""

from kg.services.addresses import Login, neo4j_login
from kg.services.broker import broker_url
from kg.services.errors import Unavailable

__all__ = ["Login", "Unavailable", "broker_url", "neo4j_login"]
