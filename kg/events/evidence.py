"""Reading one event: each value with the sentences that give it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from time import sleep

from cypher import query
from extract.text.sentences import sentence_spans
from kg.events.listing import ALL
from kg.events.storing import event_of, is_whole
from kg.fusion.fusing import decide, shown
from kg.fusion.records import EventDetail, Evidence, Source, Step, Supported
from kg.fusion.summary import UNDATED, Summary, Support
from kg.store.connection import Graph, Row

_VALUES = 12
_STEPS = 40
_AROUND = 400
_PAUSES = (0, 0.02, 0.2)


@dataclass
class _Quoted:
    source: Source
    text: str

    def evidence(self, start: int, end: int, confidence: float) -> Evidence:
        begin = max(0, start - _AROUND)
        spans = [(begin + a, begin + b) for a, b in sentence_spans(self.text[begin : end + _AROUND])]
        touched = [span for span in spans if span[0] < end and start < span[1]] or [(start, end)]
        first, last = touched[0][0], touched[-1][1]
        return Evidence(
            self.source, self.text[start:end], start, end, confidence, self.text[first:last], first
        )


def event_sources(graph: Graph, event_id: str, *, limit: int = 50, offset: int = 0) -> list[Source]:
    """The earliest first."""
    rows = graph.read(query("events/sources"), id=event_id, keys=None, limit=limit, offset=offset)
    return [Source(**row["source"]) for row in rows if row["source"]["key"]]


def events_of_article(graph: Graph, key: str) -> dict[tuple[str, int], str]:
    """From each template's domain and position to its event's id."""
    rows = graph.read(query("events/of_article"), key=key)
    return {(row["domain"], row["position"]): row["event"] for row in rows}


def _history(entries: Sequence[Support]) -> list[tuple[str, Support]]:
    """Each figure when it was first given. Of a long history, evenly spaced steps and both ends."""
    steps = [(min(entry.votes.values(), default=UNDATED), entry) for entry in entries]
    steps = sorted(
        (step for step in steps if step[0] != UNDATED), key=lambda s: (s[0], s[1].value.number or 0)
    )
    kept = {round(n * (len(steps) - 1) / (_STEPS - 1)) for n in range(_STEPS)}
    return [step for at, step in enumerate(steps) if at in kept]


def _stored(graph: Graph, event_id: str) -> Row | None:
    """Neo4j shows a commit piece by piece, so an event that is being merged is missing for a moment."""
    for pause in _PAUSES:
        sleep(pause)
        if row := next(filter(is_whole, graph.read(query("events/read"), id=event_id)), None):
            return row
    return None


def read_event(graph: Graph, event_id: str) -> EventDetail | None:
    """An id that was merged away gives the event that took it over."""
    if (row := _stored(graph, event_id)) is None:
        return None
    event = event_of(row)
    summary = Summary.model_validate_json(row["summary"])
    listed: dict[str, list[tuple[Support, bool]]] = {}
    steps: dict[str, list[tuple[str, Support]]] = {}
    for slot, rule in summary.slots.items():
        if slot in summary.values:
            chosen, rivals = decide(summary.values[slot], rule)
            listed[slot] = [*((entry, True) for entry in chosen), *((entry, False) for entry in rivals)][
                :_VALUES
            ]
            steps[slot] = _history(chosen + rivals) if rule.latest else []

    entries = [entry for some in listed.values() for entry, _ in some]
    entries += [entry for some in steps.values() for _, entry in some]
    keys = list({quote.source for entry in entries for quote in entry.citations.values()})
    found = graph.read(query("events/sources"), id=event.id, keys=keys, limit=ALL, offset=0)
    articles = {
        row["source"]["key"]: _Quoted(Source(**row["source"]), row["text"]) for row in found if is_whole(row)
    }

    def evidence(entry: Support, since: str = "") -> Iterator[Evidence]:
        for time, key, start, end, confidence in sorted(entry.citations.values()):
            if key in articles and time >= since:  # an article may have gone since the summary was read
                yield articles[key].evidence(start, end, confidence)

    history = {
        slot: [Step(time, shown(e), first) for time, e in some if (first := next(evidence(e, time), None))]
        for slot, some in steps.items()
        if some
    }
    slots = {
        slot: [Supported(shown(entry), is_chosen, list(evidence(entry))) for entry, is_chosen in some]
        for slot, some in listed.items()
    }
    return EventDetail(event, slots, history)
