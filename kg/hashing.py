"""Keys made from content."""

import hashlib
import json


def digest(*parts: object) -> str:
    """A key of fixed length, since Neo4j cannot index long strings."""
    return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]
