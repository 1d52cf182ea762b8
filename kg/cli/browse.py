"""`kg browse`."""

import click

from kg.cli.output import note


@click.command()
@click.option("--no-open", is_flag=True, help="Only print the address.")
@click.option("--show-password", is_flag=True, help="Print the password, instead of the file that holds it.")
def browse(no_open: bool, show_password: bool) -> None:
    """Open Neo4j Browser on the local graph, with a guide to the network and its meta-paths."""
    import cypher
    from extract.errors import KgError
    from kg.graph import connect
    from kg.network import list_networks
    from kg.services.neo4j import LocalNeo4j
    from kg.settings import load_settings

    settings = load_settings()
    if settings.neo4j_uri:
        raise KgError(
            "NEO4J_URI is set, and `kg browse` opens only the local server. Unset it, or use your own "
            f"Browser: the style (kg.grass) and the queries (guide.html) are in {cypher.FOLDER / 'browser'}."
        )
    with connect() as graph:
        login, networks = graph.login, list_networks(graph)
    password = (
        f"the password {login.password}"
        if show_password
        else f"the password in {LocalNeo4j(settings).password_file} (--show-password prints it)"
    )
    click.echo(login.browser_url)
    note(f"Log in to {login.uri} as {login.username}, with {password}.")
    if not networks:
        note("There is no network to show yet. Build one with `kg build-hin CORPUS` or `--from-graph`.")
    if not no_open and click.launch(str(login.browser_url)):
        note("No web browser could be started. Open the address yourself.")


COMMANDS = (browse,)
