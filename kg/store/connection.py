"""The connection to Neo4j."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any, LiteralString, Self, TypeVar

import neo4j
from neo4j import exceptions

from extract.errors import KgError
from kg.services.addresses import CONNECT_SECONDS, Login, without_secrets
from kg.services.errors import DatabaseFailed, Unavailable
from kg.services.graph_files import GraphFiles

__all__ = ["Graph", "Row", "Unavailable"]

RETRY_SECONDS = 10
_OUTAGES = (
    exceptions.ServiceUnavailable,
    exceptions.SessionExpired,
    exceptions.ConnectionAcquisitionTimeoutError,
)
# After a failed write the database refuses all work until it is restarted.
_DATABASE_FAILURES = (".DatabaseUnavailable", ".TransactionLogError", ".TransactionStartFailed")

Row = dict[str, Any]
T = TypeVar("T")
Work = Callable[[neo4j.ManagedTransaction], T]

# Or Python prints each of the driver's retries above our one-line message.
logging.getLogger("neo4j").addHandler(logging.NullHandler())


class Graph:
    """A pool of connections to Neo4j. Threads may share one; a forked process must make its own."""

    def __init__(self, login: Login) -> None:
        self.login = login
        self._files = GraphFiles(login.folder) if login.folder else None
        self._start_bookmarks()
        try:
            if not login.uri.startswith(("bolt", "neo4j")):
                raise ValueError("The driver's HTTP mode is only a preview.")
            self._driver = neo4j.GraphDatabase.driver(
                login.uri,
                auth=(login.username, login.password) if login.password else None,
                connection_timeout=CONNECT_SECONDS,
                connection_acquisition_timeout=3 * CONNECT_SECONDS,
                liveness_check_timeout=10,
                max_transaction_retry_time=RETRY_SECONDS,
                notifications_min_severity=neo4j.NotificationMinimumSeverity.OFF,
                telemetry_disabled=True,
            )
        except (exceptions.ConfigurationError, ValueError):
            raise KgError(
                "NEO4J_URI must look like bolt://HOST:7687 or neo4j+s://HOST, "
                "with the login in NEO4J_USERNAME and NEO4J_PASSWORD."
            ) from None

    def _start_bookmarks(self) -> None:
        """On a cluster, a read must wait for the writes before it. A single server always has them."""
        is_routed = self.login.uri.startswith("neo4j")
        self._bookmarks = neo4j.GraphDatabase.bookmark_manager() if is_routed else None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        self.close()
        # Only now, since the code inside may answer this by trying a smaller batch.
        if isinstance(error, exceptions.TransientError) and "Memory" in str(error.code):
            local = "Set KG_NEO4J_HEAP higher, such as 8g, run `kg down`, and try again"
            remedy = local if self.login.is_local else "Give it a larger heap"
            raise KgError(f"Neo4j ran out of memory. {remedy}.") from error

    def close(self) -> None:
        self._driver.close()

    def read(self, query: LiteralString, /, **parameters: Any) -> list[Row]:
        return self.snapshot(lambda transaction: transaction.run(query, parameters).data())

    def write(self, query: LiteralString, /, **parameters: Any) -> list[Row]:
        return self.transact(lambda transaction: transaction.run(query, parameters).data())

    def snapshot(self, work: Work[T]) -> T:
        """Run `work` in one read transaction. A later query in it may see newer commits."""
        with self.session(read_only=True) as session:
            return session.execute_read(self._guarded(work))

    def transact(self, work: Work[T]) -> T:
        """Run `work` in one write transaction. After a deadlock or a short outage it is run again."""
        with self.session() as session:
            return session.execute_write(self._guarded(work))

    def run(self, query: LiteralString, /, **parameters: Any) -> list[Row]:
        """Run a query that commits by itself, as `CALL {} IN TRANSACTIONS` does."""
        with self.session() as session:
            return session.run(query, parameters).data()

    def _guarded(self, work: Work[T]) -> Work[T]:
        """The driver retries across a restart, so each attempt must ask whether a restore has begun."""

        def attempt(transaction: neo4j.ManagedTransaction) -> T:
            if self._files:
                self._files.check_usable()
            return work(transaction)

        return attempt

    @contextmanager
    def session(self, *, read_only: bool = False) -> Iterator[neo4j.Session]:
        """A session whose failures name their cause. It refuses to write to a disk that is nearly full."""
        if self._files:
            self._files.check_usable()
            if not read_only:
                self._files.check_room()
        try:
            with self._driver.session(
                database=self.login.database,
                default_access_mode=neo4j.READ_ACCESS if read_only else neo4j.WRITE_ACCESS,
                bookmark_manager=self._bookmarks,
            ) as session:
                yield session
        except _OUTAGES as error:
            raise _outage(self.login, error) from error
        except exceptions.Neo4jError as error:
            has_failed = str(error.code).endswith(_DATABASE_FAILURES)
            if self._files and (has_failed or isinstance(error, exceptions.DatabaseError)):
                self._files.check_room()  # Another program may have filled the disk meanwhile.
            if has_failed:
                raise _failure(self.login) from error
            if "Bookmark" in str(error.code):  # or it would wait for good for writes that a restore undid
                self._start_bookmarks()
                raise Unavailable("Neo4j lacks our last writes, as after a restore. Try again.") from error
            if refusal := _refusal(self.login, error):
                raise refusal from error
            raise


def _outage(login: Login, error: Exception) -> KgError:
    """Name the cause. The driver calls a wrong port or scheme an outage too; only its words differ."""
    server, causes = f"Neo4j at {without_secrets(login.uri)}", repr(error.__cause__)
    if "looks like HTTP" in causes:
        return KgError(f"{server} is an HTTP port. Give NEO4J_URI the Bolt port, usually 7687.")
    remedy = "Run `kg up`" if login.is_local else "Start it, or unset NEO4J_URI to use a local one"
    if "encrypt" in causes:
        remedy = "TLS failed: check the +s in NEO4J_URI, and the server's certificate"
    return Unavailable(f"{server} does not answer. {remedy}.")


def _failure(login: Login) -> DatabaseFailed:
    remedy = "Run `kg up` to repair and restart it" if login.is_local else "See its log, and restart it"
    return DatabaseFailed(f"Neo4j at {without_secrets(login.uri)} runs, but its database is down. {remedy}.")


def _refusal(login: Login, error: exceptions.Neo4jError) -> KgError | None:
    server, code = f"Neo4j at {without_secrets(login.uri)}", str(error.code)
    if isinstance(error, exceptions.AuthError) or code.endswith("AuthenticationRateLimit"):
        remedy = (
            "If you changed it, write the new one to neo4j/password in KG_HOME"
            if login.is_local
            else "Check NEO4J_USERNAME and NEO4J_PASSWORD"
        )
        return KgError(f"{server} refused the password of {login.username}. {remedy}.")
    if code.endswith("DatabaseNotFound"):
        return KgError(f"{server} has no database {login.database}. Check NEO4J_DATABASE.")
    return None
