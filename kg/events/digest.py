"""Events as a Markdown document, with their sources."""

from collections.abc import Iterable, Iterator, Sequence
from typing import TextIO

from kg.events.exports import heading, main_values
from kg.events.markup import escaped, one_line, publisher, safe_address
from kg.fusion.records import Event
from kg.store.connection import Row

_ARTICLES = 5


def _text(*parts: object, between: str = ", ") -> str:
    return between.join(escaped(one_line(str(part))) for part in parts if part)


def _link(name: str, url: str | None) -> str:
    address = safe_address(url)
    return f"[{_text(name)}]({address})" if address else f"“{_text(name)}”"


def _section(event: Event, reports: Sequence[Row]) -> Iterator[str]:
    yield f"\n## {_text(heading(event))}\n"
    yield _text(event.day, f"{event.sources:,} source(s)", f"id {event.id}", between=" · ") + "\n"
    for slot, values in main_values(event).items():
        yield f"- **{_text(slot)}:** {_text(*(value.label for value in values), between='; ')}"
    yield "\nSources:\n"
    for entry in event.catalogue:
        yield f"- {_link(f'{entry.name} record {entry.id}', entry.url)}"
    for report in reversed(reports[-_ARTICLES:]):
        link = _link(report["title"] or report["id"] or "Article", report["url"])
        origin = _text(publisher(report), (report["published"] or "")[:10])
        yield f"- {link}, {origin}" if origin else f"- {link}"
    if len(reports) > _ARTICLES:
        yield f"- and {len(reports) - _ARTICLES:,} earlier article(s)"


def write_digest(title: str, events: Iterable[tuple[Event, Sequence[Row]]], file: TextIO) -> None:
    """Each event with its values, its catalogue records and its latest articles."""
    file.write(f"# {_text(title)}\n")
    is_empty = True
    for event, reports in events:
        file.writelines(f"{line}\n" for line in _section(event, reports))
        is_empty = False
    if is_empty:
        file.write("\nNo event matches.\n")
