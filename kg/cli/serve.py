"""`kg serve`."""

import click

from kg.cli.output import note


@click.command()
@click.option("--host", default="127.0.0.1", show_default=True, help="The address to listen on.")
@click.option(
    "--port", type=click.IntRange(0, 65535), default=8470, show_default=True, help="0 takes a free one."
)
@click.option(
    "--allow-host",
    "names",
    metavar="NAME",
    multiple=True,
    help="Also answer requests for this host name, such as a proxy's. May be repeated.",
)
@click.option("--open", "opens", is_flag=True, help="Open it in a web browser.")
def serve(host: str, port: int, names: tuple[str, ...], opens: bool) -> None:
    """Serve the read-only dashboard and its JSON API."""
    from contextlib import suppress
    from threading import Thread

    from kg.dashboard.app import create_app
    from kg.dashboard.server import address, is_private, listen, server, trusted_hosts
    from kg.dashboard.warming import warm_up
    from kg.store.connection import connect

    allowed = trusted_hosts(names)
    with listen(host, port) as listener, connect() as graph:
        app = create_app(graph, allowed + trusted_hosts([host, listener.getsockname()[0]]))
        warm_up(graph)
        if not is_private(listener):
            note(
                "There is no login: whoever reaches this port can read every article. "
                "Give the name that others use for this machine with --allow-host."
            )
        click.echo(address(listener))
        note("Ctrl-C stops the dashboard.")
        if opens:
            Thread(target=click.launch, args=[address(listener)], daemon=True).start()
        with suppress(KeyboardInterrupt):
            server(app).run([listener])


COMMANDS = (serve,)
