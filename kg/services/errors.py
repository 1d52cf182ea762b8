"""The failures of a server that may pass, so that a worker waits for them to end."""

from extract.errors import KgError


class Unavailable(KgError):
    """A server cannot be used now. Trying again later may work."""


class DiskFull(Unavailable):
    """The disk of a local server has too little room for it to write safely."""


class DatabaseFailed(Unavailable):
    """Neo4j's process answers, but its database has stopped itself or did not start."""
