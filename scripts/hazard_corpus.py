"""The corpus of the packaged hazards model, put together from its sources."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from extract.documents import Document, Label, Split
from extract.readers.corpora import read_corpus
from extract.text.tokens import tokenise
from extract.values import Count
from scripts.composed_items import composed_items
from scripts.marked_items import read_items

OWN_DATA = Path(__file__).parents[1] / "training_data" / "hazards"

# The earthquake corpora label neither the other hazards, nor these slots, nor recency.
_NOT_IN_QUAKE_LABELS = (
    "Storm", "Flood", "Wildfire", "Landslide", "Eruption", "recency",
    "NAME", "MISSING", "DISPLACED", "BUILDINGS", "DAMAGE", "AREA", "WIND", "CATEGORY", "PARTIAL",
)  # fmt: skip
# What a denial must deny to be a count. "No casualties" and "no serious injuries" are none.
_LINK = (
    r"(?:\W+(?:was|were|has|have|had|been|n|a|est|été|ha|han|resultado|resultó|hubo|personne|persona))*\W+"
)
_DENIED = {
    "deaths": re.compile(
        _LINK + r"(?:killed|died|deaths?|fatalities|morts?|décès|tuée?|muert[oa]s?|murió)\b"
    ),
    "injured": re.compile(_LINK + r"(?:injured|hurt|injuries|blessée?s?|herid[oa]s?|lesionad[oa]s?)\b"),
}
# "No deaths were reported" is not yet a count either.
_UNSURE = re.compile(r"report|signal|inform|grave|sérieu|seriously")


@dataclass(frozen=True)
class Sources:
    """The files that the model learns from. `hazards` and `quakes` are the real corpora's folders."""

    hazards: Path
    quakes: Path

    def files(self) -> dict[str, Path]:
        """Every file, by a name that does not depend on where the folders are."""
        return {
            **{f"hazards/{n}.jsonl": self.hazards / f"{n}.jsonl" for n in ("train", "dev", "unlabelled")},
            **{f"quakes/{name}.jsonl": self.quakes / f"{name}.jsonl" for name in ("train", "dev")},
            **{f"training_data/hazards/{p.name}": p for p in sorted(OWN_DATA.iterdir()) if p.suffix != ".md"},
        }

    def real_news(self) -> list[Document]:
        """The labelled real articles. Only the hazard corpus's development split stays one."""
        documents = [
            *_read(self.hazards / "train.jsonl", "train"),
            *_newly_labelled(self.hazards / "unlabelled.jsonl"),
            *map(_from_quake_corpus, _read(self.quakes / "train.jsonl", "train")),
            *map(_from_quake_corpus, _read(self.quakes / "dev.jsonl", "train")),
            *_read(self.hazards / "dev.jsonl", "dev"),
        ]
        return list(map(_with_stated_zeros, documents))


def model_written() -> list[Document]:
    """The model-written hard cases. Those in the `dev` split teach only the stages after the tagger."""
    quakes = map(_from_quake_corpus, _read(OWN_DATA / "quakes.jsonl", "train"))
    unseen = *read_items(OWN_DATA / "unseen.txt"), *composed_items(OWN_DATA / "phrases.toml")
    return [
        *(document for lang in ("en", "es", "fr") for document in read_items(OWN_DATA / f"{lang}.txt")),
        *map(_with_stated_zeros, quakes),
        *(document.model_copy(update={"split": "dev"}) for document in unseen),
    ]


def _read(path: Path, split: Split) -> list[Document]:
    return [document.model_copy(update={"split": split}) for document in read_corpus(path).documents]


def _newly_labelled(unlabelled: Path) -> Iterator[Document]:
    """Our own labels, each with the opening of the text that it was made for."""
    articles = {article["id"]: article for article in map(json.loads, unlabelled.read_bytes().splitlines())}
    for labels in map(json.loads, (OWN_DATA / "labels.jsonl").read_bytes().splitlines()):
        article = articles[labels["id"]]
        opening = article["text"][: labels.pop("length")]
        yield Document.model_validate(article | labels | {"text": opening, "split": "train"})


def _from_quake_corpus(document: Document) -> Document:
    """The document as the hazard corpus would label it, where a generic "earthquake" is no trigger."""
    in_events = {trigger for event in document.events or () for trigger in event.triggers}
    triggers = tuple(trigger for trigger in document.triggers or () if trigger.id in in_events)
    return document.model_copy(update={"triggers": triggers, "unlabelled": _NOT_IN_QUAKE_LABELS})


def _with_stated_zeros(document: Document) -> Document:
    """The document with "no one was killed" labelled as its main event's toll. The corpora leave that out."""
    events = list(document.events or ())
    if not (events and events[0].main and document.lang):
        return document
    text, entities, slots = tokenise(document.text, document.lang), [], dict(events[0].slots)
    main = [range(s.start, s.end) for s in document.sentences or () if s.segment == "main"]
    for denial, denied in Count.find_denials(text.for_patterns, text.lang):
        start, end = text.offsets(*text.covering(*denial))
        clause = text.for_patterns[denied[0] : denied[1]].lower()
        slot = next((slot for slot, pattern in _DENIED.items() if pattern.match(clause)), None)
        is_clear = any(start in sentence for sentence in main) and not _UNSURE.search(clause)
        if slot and is_clear and slot not in events[0].slots:
            entities.append(Label(id=f"zero-{start}", type=slot.upper(), start=start, end=end, value=0))
            slots[slot] = (*slots.get(slot, ()), entities[-1].id)
    events[0] = events[0].model_copy(update={"slots": slots})
    return document.model_copy(
        update={"entities": (*(document.entities or ()), *entities), "events": tuple(events)}
    )
