"""Names that have moved."""

from benchmarks.stream.servers import own_servers
from tests.support.graphs import empty, picture, write_extractions
from tests.support.workers import KG

__all__ = ["KG", "empty", "own_servers", "picture", "write_extractions"]
