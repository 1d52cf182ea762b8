"""Running a desk until it is interrupted."""

import time
from collections.abc import Sequence

from kg.alerts.following import Follower
from kg.desk.config import Desk
from kg.desk.parts import parts_of
from kg.desk.processes import PartProcess, Tell, stop_parts
from kg.desk.servers import Servers
from kg.graph import connect
from kg.services.desk_record import only_desk, write_parts

_LOOK_SECONDS = 0.2


def _with_a_free_port(desk: Desk) -> Desk:
    """A port that is taken is an error now, and not a part that fails for ever. Port 0 is settled once."""
    if not desk.dashboard.enabled:
        return desk
    from kg.dashboard.server import listen

    with listen(desk.dashboard.host, desk.dashboard.port) as listener:
        port = listener.getsockname()[1]
    return desk.model_copy(update={"dashboard": desk.dashboard.model_copy(update={"port": port})})


def _skip_old_events(desk: Desk) -> None:
    """Before any feed is read, or a new alert could take the first events of this run for old ones."""
    with connect() as graph:
        for alert in desk.alert:
            if alert.only_new:
                address = alert.notify or alert.webhook
                Follower(graph, alert.wanted, alert.name, minor=alert.minor, address=address).skip_existing()


def _supervise(processes: Sequence[PartProcess], servers: Servers, tell: Tell) -> None:
    ports, recorded = servers.ports(), None
    while True:
        if ports != (now := servers.ports()):
            ports = now
            tell("servers", "A server has moved to another port, so all parts start again.")
            stop_parts(processes)
        for process in processes:
            process.keep_running()
        if recorded != (states := [process.state for process in processes]):
            write_parts(recorded := states)
        time.sleep(_LOOK_SECONDS)


def run_desk(desk: Desk, tell: Tell) -> None:
    """Start the servers and every part, and keep them running until `KeyboardInterrupt`."""
    with only_desk(), Servers(tell) as servers:
        desk = _with_a_free_port(desk)
        servers.start()
        _skip_old_events(desk)
        processes = [PartProcess(part, tell) for part in parts_of(desk)]
        tell("desk", f"Starting {', '.join(one.state.name for one in processes) or 'no part'}. Ctrl-C stops.")
        try:
            _supervise(processes, servers, tell)
        finally:
            tell("desk", "Stopping.")
            stop_parts(processes)
