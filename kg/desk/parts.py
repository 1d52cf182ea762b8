"""The commands that make up a desk."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from kg.desk.config import Desk


@dataclass(frozen=True, slots=True)
class Part:
    """One process of a desk: its name in the log, and the `kg` command that it runs."""

    name: str
    command: str
    arguments: list[str] = field(repr=False)


def _options(**values: object) -> list[str]:
    """Values as a command's options. A list repeats its option, and True is a flag."""
    options = []
    for name, value in values.items():
        option = f"--{name.replace('_', '-')}"
        for one in value if isinstance(value, list) else [value]:
            if one is not None and one is not False:
                options.append(option if one is True else f"{option}={one}")
    return options


def _feed_parts(desk: Desk) -> Iterator[Part]:
    """Feeds with the same settings share a process."""
    urls: dict[tuple[str, ...], list[str]] = defaultdict(list)
    for feed in desk.feed:
        if feed.url:
            urls[tuple(_options(**feed.model_dump(exclude={"url", "file"})))].append(feed.url)
        elif feed.file:
            yield Part(f"file {Path(feed.file).name}", "watch-file", [feed.file, str(feed.interval)])
    for number, (options, some) in enumerate(urls.items(), 1):
        yield Part(f"feeds {number}" if len(urls) > 1 else "feeds", "watch", [*options, *some])


def parts_of(desk: Desk) -> Iterator[Part]:
    if (worker := desk.worker).enabled:
        options = _options(model=worker.models, **worker.model_dump(exclude={"enabled", "models"}))
        yield Part("worker", "worker", options)
    if (board := desk.dashboard).enabled:
        options = _options(
            host=board.host, port=board.port, allow_host=board.allow_hosts, no_token=not board.token
        )
        yield Part("dashboard", "serve", options)
    for alert in desk.alert:
        yield Part(f"alert {alert.name}", "events", _options(follow=True, **alert.model_dump()))
    yield from _feed_parts(desk)
