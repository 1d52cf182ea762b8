"""An alert in words, for chat and mail."""

from collections.abc import Iterator
from dataclasses import dataclass

from kg.alerts.changes import Change
from kg.alerts.following import Alert
from kg.events.exports import heading, labels, main_values
from kg.events.markup import one_line, publisher, safe_address

# Discord refuses over 2,000 characters, which would hold up all later alerts. An emoji may count as two.
_LONGEST = 1800
_SOURCES = 3


@dataclass(frozen=True, slots=True)
class Line:
    """Words that may come from an article, and a safe address that goes with them."""

    text: str
    address: str | None = None

    @property
    def size(self) -> int:
        return len(f"{self.text} {self.address or ''}".encode("utf-16")) // 2


def figures(change: Change) -> str:
    old = "none" if change.old is None else change.old
    return f"{change.slot} {change.reason}: {old} → {change.new}"


def subject(alert: Alert) -> str:
    """Like every line, it starts with our own words, so that no article can start a list or a heading."""
    kind = "Event" if alert.key == alert.event.id else "Update"
    return one_line(f"{kind}: {heading(alert.event)}", 120)


def _lines(alert: Alert) -> Iterator[Line]:
    event, change = alert.event, alert.change
    yield Line(f"Date: {event.day or 'unknown'}, sources: {event.sources:,}, id: {event.id}")
    if change:
        yield Line(one_line(figures(change), 120))
    if values := labels(main_values(event)):
        yield Line(one_line(values, 400))
    if change:
        yield Line(f"“{one_line(change.sentence)}”", safe_address(change.article.url))
    for entry in event.catalogue[:_SOURCES]:
        yield Line(one_line(f"Record: {entry.name} {entry.id}"), safe_address(entry.url))
    for report in alert.reports[:_SOURCES]:
        names = filter(None, (publisher(report), report["title"] or report["id"]))
        yield Line(one_line(f"Source: {', '.join(names) or 'an article'}", 200), safe_address(report["url"]))


def body(alert: Alert) -> list[Line]:
    """The event's values, the change and the first sources, as far as every service has room for them."""
    lines, room = [], _LONGEST - Line(subject(alert)).size
    for line in _lines(alert):
        if line.size <= room:
            lines.append(line)
            room -= line.size
    return lines
