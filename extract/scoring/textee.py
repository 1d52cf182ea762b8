"""TextEE's end-to-end scores (Huang et al., 2024), over whole documents and by character offsets.

Each score compares two sets. An argument always carries its event's type; an attached one also its trigger.
"""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence, Set

from extract.documents import Document
from extract.scoring.counts import Score
from extract.templates import Extraction

MEASURES = (
    "trigger identification",
    "trigger classification",
    "argument identification",
    "argument classification",
    "attached argument identification",
    "attached argument classification",
)

_Span = tuple[int, int]
_Event = tuple[str, list[_Span], list[tuple[str, _Span]]]


def _gold(document: Document) -> Iterator[_Event]:
    labels = (*(document.entities or ()), *(document.triggers or ()))
    spans = {label.id: (label.start, label.end) for label in labels}
    for event in document.events or ():
        arguments = [(role, spans[id]) for role, ids in event.slots.items() for id in ids]
        yield event.type, [spans[id] for id in event.triggers], arguments


def _predicted(extraction: Extraction) -> Iterator[_Event]:
    for template in extraction.events:
        arguments = [
            (role, (mention.start, mention.end))
            for role, fillers in template.slots.items()
            for filler in fillers
            for mention in (filler, *filler.mentions)
        ]
        yield template.type, [(trigger.start, trigger.end) for trigger in template.triggers], arguments


def _items(events: Iterable[_Event]) -> list[Set[Hashable]]:
    triggers, arguments, attached = [], [], []
    for type, anchors, fillers in events:
        triggers += [(anchor, type) for anchor in anchors]
        arguments += [((type, span), role) for role, span in fillers]
        attached += [((anchor, type, span), role) for anchor in anchors for role, span in fillers]
    return [
        items
        for labelled in (triggers, arguments, attached)
        for items in ({item for item, _ in labelled}, set(labelled))
    ]


def textee_scores(documents: Sequence[Document], extractions: Sequence[Extraction]) -> dict[str, Score]:
    """A score for each of `MEASURES`. Every mention of a filler is an argument; its rivals are not."""
    scores = defaultdict[str, Score](Score)
    for document, extraction in zip(documents, extractions, strict=True):
        if document.events is not None:
            compared = zip(MEASURES, _items(_gold(document)), _items(_predicted(extraction)), strict=True)
            for measure, gold, predicted in compared:
                scores[measure] += Score.of_sets(gold, predicted)
    return {measure: scores[measure] for measure in MEASURES}
