"""Commands that look after the stream: queue, delete."""

import click

from kg.cli.consent import confirm, yes_option
from kg.cli.feeds import print_feeds
from kg.cli.output import format_option, note, print_rows

_FAILURES_SHOWN = 20
_ARTICLE_COLUMNS = ("key", "id", "source", "title", "reason")


@click.command()
@click.option(
    "--list",
    "status",
    type=click.Choice(["queued", "done", "skipped", "failed"]),
    help="List the articles of this status instead.",
)
@click.option("--retry", is_flag=True, help="Queue the failed articles again.")
@format_option
def queue(status: str | None, retry: bool, output_format: str) -> None:
    """Show the counts, the rate, the oldest wait, the feeds and the failures."""
    from dataclasses import asdict

    from kg.feeds.state import feed_statuses
    from kg.graph import connect
    from kg.stream.backlog import articles_with_status, read_queue
    from kg.stream.jobs import retry_failed

    with connect() as graph:
        if retry:
            note(f"Queued {retry_failed(graph):,} failed article(s) again.")
        if status:
            print_rows(_ARTICLE_COLUMNS, articles_with_status(graph, status), output_format)
            return
        state = read_queue(graph)
        summary = {name: value for name, value in asdict(state).items() if name != "domains"}
        feeds = feed_statuses(graph)
        listed = [feed.model_dump(mode="json") | {"is_failing": feed.is_failing} for feed in feeds]
        print_rows(list(summary), [summary | {"feeds": listed} if feeds else summary], output_format)
        if output_format == "table":
            print_feeds(feeds)
        if state.failed and output_format == "table":
            click.echo()
            print_rows(
                _ARTICLE_COLUMNS, articles_with_status(graph, "failed", _FAILURES_SHOWN), output_format
            )
            note("`kg queue --list failed` lists all failures, and `kg queue --retry` queues them again.")
    if state.queued and not state.workers:
        note("No worker is running. Start one with `kg run` or `kg worker`.")
    for backlog in state.domains:
        if not backlog.workers:
            note(
                f"{backlog.jobs:,} article(s) wait for a worker of the domain {backlog.domain!r}. "
                "Start one, or drop the domain with `kg delete --domain`."
            )


@click.command()
@click.argument("articles", metavar="[ARTICLE]...", nargs=-1)
@click.option("--source", help="Look for the ids in this source. Alone: delete all its articles.")
@click.option("--network", help="Delete this network.")
@click.option("--domain", help="Delete this domain's templates and waiting work, and keep the articles.")
@yes_option
def delete(
    articles: tuple[str, ...], source: str | None, network: str | None, domain: str | None, yes: bool
) -> None:
    """Delete articles (by id, URL or key) or a network, with all that came only from them."""
    from kg.graph import connect
    from kg.network import delete_network
    from kg.stream.deleting import delete_articles, delete_domain, find_articles

    if sum(map(bool, (articles or source, network, domain))) != 1:
        raise click.UsageError("Name articles or a --source, or a --network, or a --domain.")
    with connect() as graph:
        if network:
            delete_network(graph, network)
            note(f"Deleted the network {network!r}.")
        elif domain:
            confirm(f"This deletes all templates of {domain!r}.", yes)
            note(f"Removed {domain!r} from {delete_domain(graph, domain):,} article(s).")
        else:
            keys = find_articles(graph, articles, source)
            if not articles:
                confirm(f"This deletes the {len(keys):,} article(s) of {source!r}.", yes)
            delete_articles(graph, keys)
            note(f"Deleted {len(keys):,} article(s).")


COMMANDS = (queue, delete)
