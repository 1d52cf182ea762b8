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
@click.option(
    "--no-token", is_flag=True, help="Ask for no token to read, as behind a proxy. Corrections still need it."
)
def serve(host: str, port: int, names: tuple[str, ...], opens: bool, no_token: bool) -> None:
    """Serve the dashboard and its JSON API."""
    from threading import Thread

    from kg.dashboard import server
    from kg.dashboard.access import write_opener

    def announce(listening: server.Listening) -> None:
        if no_token:
            note("There is no token: whoever reaches this port can read every article.")
        if not listening.is_private:
            note(
                "Traffic is not encrypted. Give the name that others use for this machine with --allow-host."
            )
        click.echo(listening.address)
        note("Ctrl-C stops the dashboard.")
        if opens:
            page = listening.address if no_token else write_opener(listening.address, listening.port).as_uri()
            Thread(target=click.launch, args=[page], daemon=True).start()

    server.serve(host, port, names, not no_token, announce)


COMMANDS = (serve,)
