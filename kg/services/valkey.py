"""The local Valkey, a Redis-compatible server."""

from kg.services.errors import Unavailable
from kg.services.server import HOST, LocalServer, Ports, write_private

CONFIGURATION = """\
# kg writes this file again at every start.
bind {host}
port {port}
requirepass {password}
appendonly yes
# Neo4j holds the record of every article, so the last second of signals can be sent again.
appendfsync everysec
save ""
# Any other policy may evict the queue.
maxmemory-policy noeviction
# kg knows its server by the command line.
set-proc-title no
"""


class LocalValkey(LocalServer):
    """The Valkey in KG_HOME/valkey, which carries the workers' signals."""

    name = "Valkey"
    port_names = ("redis",)
    ready_line = "Ready to accept connections"

    def address(self, ports: Ports) -> str:
        return f"redis://{HOST}:{ports['redis']}/0"

    def check_answers(self) -> None:
        """Valkey also refuses a ping while it cannot write its append-only file."""
        import redis

        url = self.address(self.state().ports)
        try:
            with redis.Redis.from_url(url, password=self.password(), socket_timeout=5) as client:
                client.ping()
        except redis.RedisError as error:
            raise Unavailable(f"Valkey is running, but does not work: {error} See {self.log}.") from error

    def _signature(self) -> list[str]:
        return ["valkey.conf", "--dir", str(self.folder)]

    def _environment(self) -> dict[str, str]:
        # Valkey refuses to start under a locale that the system lacks, as ssh often passes on.
        return super()._environment() | {"LC_ALL": "C"}

    def _install(self) -> list[str]:
        from kg.services.downloads.conda import VALKEY, fetch_program

        return [str(fetch_program(VALKEY, self.settings))]

    def _configure(self, ports: Ports) -> None:
        if not self.password_file.exists():
            self._make_password()
        configuration = CONFIGURATION.format(host=HOST, port=ports["redis"], password=self.password())
        write_private(self.folder / "valkey.conf", configuration)
