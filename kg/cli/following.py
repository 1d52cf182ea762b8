"""`kg events --follow`."""

import signal
import sys
from collections.abc import Callable
from contextlib import ExitStack

from extract.errors import InputError
from kg.alerts.following import Alert, Follower
from kg.alerts.messages import figures
from kg.alerts.webhook import Webhook
from kg.cli.output import note, print_jsonl, print_line, write_csv
from kg.events import exports, listing

_CHANGE_COLUMNS = ("change_slot", "change_reason", "change_old", "change_new", "change_sentence")


def _print(alert: Alert, output_format: str, columns: list[str]) -> None:
    event, change = alert.event, alert.change
    if output_format == "jsonl":
        print_jsonl([alert.as_json()])
    elif output_format == "csv":
        row = exports.as_row(event, alert.reports) | {"values": exports.labels(event.values)}
        row |= {name: getattr(change, name.removeprefix("change_"), None) for name in _CHANGE_COLUMNS}
        write_csv(columns, [row], sys.stdout, header=False)
    elif change:
        print_line([event.id, event.day, event.title, figures(change), change.sentence])
    else:
        print_line(exports.overview(event).values())
    sys.stdout.flush()


def _sender(
    stack: ExitStack, follower: Follower, webhook: str | None, notify: str | None
) -> Callable[[Alert], None]:
    if notify:
        from kg.alerts.chat import Chat

        return Chat(notify, follower.pause, note).send
    if webhook:
        hook = stack.enter_context(Webhook(webhook, follower.pause, note))
        return lambda alert: hook.post(alert.as_json(), alert.key)
    return lambda _: None


def follow_events(
    follower: Follower, webhook: str | None, notify: str | None, only_new: bool, output_format: str
) -> None:
    """Send and print each alert, until Ctrl-C or SIGTERM."""
    try:
        listing.check_slots(follower.graph, follower.wanted)
    except InputError as error:  # its domain may be yet to come
        note(f"{error} Following all the same.")
    # The header comes before the events, which may be the first of their type.
    columns = [*exports.flat_columns(()), "values", *(_CHANGE_COLUMNS if follower.changes else ())]

    def announce(alert: Alert) -> None:
        send(alert)
        _print(alert, output_format, columns)

    with ExitStack() as stack:
        send = _sender(stack, follower, webhook, notify)
        for stop in (signal.SIGINT, signal.SIGTERM):
            stack.callback(
                signal.signal, stop, signal.signal(stop, lambda *_: setattr(follower, "stopping", True))
            )
        if only_new:
            follower.skip_existing()
        if output_format == "csv":
            write_csv(columns, [], sys.stdout)
        note("Following. Ctrl-C stops.")
        follower.follow(announce)
