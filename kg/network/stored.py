"""The graph's articles as a corpus, labelled by their templates."""

import json
from collections.abc import Iterable, Iterator
from itertools import chain

from cypher import query
from extract.documents import Document, Label
from extract.errors import KgError
from extract.templates import Filler, Quote, Template
from kg.store.connection import Graph, Row

DEFAULT_NAME = "news"
_BEFORE_TITLE = "\n\n"


def _mentions(filler: Filler) -> Iterator[Quote]:
    yield from (filler, *filler.mentions)
    for rival in filler.alternatives:
        yield from _mentions(rival)


def _labels(quotes: Iterable[tuple[Quote, str]], title_start: int) -> tuple[Label, ...]:
    """A label for each distinct span and type. Each quote comes with the type to take if it has none."""
    spans = {
        (quote.start + shift, quote.end + shift, quote.type or usual_type)
        for quote, usual_type in quotes
        for shift in [title_start if quote.as_json().get("field") == "title" else 0]
    }
    return tuple(
        Label(id=str(number), type=kind, start=start, end=end)
        for number, (start, end, kind) in enumerate(sorted(spans))
    )


def _document(row: Row) -> Document:
    """The title follows the text, as a paragraph of its own."""
    templates = [Template.from_json(json.loads(record), {}) for record in row["records"] if record]
    triggers = ((quote, template.type) for template in templates for quote in template.triggers)
    entities = (
        (quote, slot)
        for template in templates
        for slot, fillers in template.slots.items()
        for quote in chain.from_iterable(map(_mentions, fillers))
    )
    text = row["text"] + _BEFORE_TITLE
    return Document(
        id=row["id"],
        text=text + (row["title"] or ""),
        entities=_labels(entities, len(text)),
        triggers=_labels(triggers, len(text)),
    )


def stored_documents(graph: Graph) -> Iterator[Document]:
    """Each article that has templates, with their fillers as entities, and their triggers."""
    with graph.session(read_only=True) as session:
        rows = session.run(query("network/stored_articles"))
        if rows.peek() is None:
            raise KgError("No stored article has an event. Bring news in with `kg ingest FILE`.")
        yield from (_document(dict(row)) for row in rows if row["text"] is not None)
