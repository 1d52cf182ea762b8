"""What a corpus holds, and what in it would mislead training or scoring."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from extract.documents import Document, Split, model_labelled
from extract.readers.corpora.notices import Notice, Notices
from extract.text.sentences import sentence_spans

RARE = 5
_TOTAL = "total"
_WORD = re.compile(r"\w+")
# Shorter sentences, such as bylines, recur by chance.
_TELLING_WORDS = 10


@dataclass(frozen=True, slots=True)
class Count:
    """How often one thing, such as the entity type LOC, occurs in each split."""

    kind: str
    name: str
    by_split: Counter[Split | None]


def _counted(document: Document) -> Iterator[tuple[str, str, int]]:
    events = document.events or ()
    yield _TOTAL, "documents", 1
    yield _TOTAL, "words", len(document.text.split())
    for layer in ("entities", "triggers", "relations", "events"):
        yield _TOTAL, layer, len(getattr(document, layer) or ())
    yield _TOTAL, "arguments", sum(len(ids) for event in events for ids in event.slots.values())
    yield from (("model-labelled", name, count) for name, count in model_labelled([document]).items())
    yield from (("entity type", label.type, 1) for label in document.entities or ())
    yield from (("trigger type", label.type, 1) for label in document.triggers or ())
    yield from (("relation type", relation.type, 1) for relation in document.relations or ())
    for event in events:
        yield "event type", event.type, 1
        yield from (("role", role, len(ids)) for role, ids in event.slots.items())
        yield from (("attribute", f"{name}={value}", 1) for name, value in event.attributes.items())


def count_contents(documents: Sequence[Document]) -> list[Count]:
    counts = defaultdict[tuple[str, str], Counter[Split | None]](Counter)
    for document in documents:
        for kind, name, count in _counted(document):
            counts[kind, name][document.split] += count
    ordered = sorted(
        counts, key=lambda key: () if key[0] == _TOTAL else (key[0], -counts[key].total(), key[1])
    )
    return [Count(kind, name, counts[kind, name]) for kind, name in ordered]


def _label_warnings(counts: Sequence[Count], warnings: Notices) -> None:
    has_training = any(counted.by_split["train"] or counted.by_split[None] for counted in counts)
    spellings: dict[tuple[str, str], str] = {}
    for counted in (counted for counted in counts if counted.kind != _TOTAL):
        learnt = (
            counted.by_split["train"] + counted.by_split[None] if has_training else counted.by_split.total()
        )
        if learnt < RARE:
            warnings.add(
                f"Rare {counted.kind} {counted.name}", f"{learnt} to learn from", counted.by_split.total()
            )
        if (
            other := spellings.setdefault((counted.kind, counted.name.strip().casefold()), counted.name)
        ) != counted.name:
            warnings.add("Names that differ only in case or spaces", f"{other!r} and {counted.name!r}")


def _offset_warnings(document: Document, warnings: Notices) -> None:
    for label in (*(document.entities or ()), *(document.triggers or ())):
        text = document.text[label.start : label.end]
        where = f"{document.id}, {label.type} {text[:40]!r} at {label.start}"
        edges = (document.text[at - 1 : at + 1] for at in (label.start, label.end))
        if text != text.strip():
            warnings.add("Labels that start or end with white space", where)
        elif any(len(edge) == 2 and (edge.isalpha() or edge.isdigit()) for edge in edges):
            warnings.add("Labels that start or end inside a word", where)


def _overlap_warnings(documents: Sequence[Document], warnings: Notices) -> None:
    first_with = defaultdict[tuple[str, str], dict[Split | None, str]](dict)

    def earlier(document: Document, kind: str, key: str) -> list[str]:
        seen = first_with[kind, key]
        seen.setdefault(document.split, document.id)
        return [f"{id} ({split or 'no split'})" for split, id in seen.items() if split != document.split]

    for document in sorted(documents, key=lambda one: (one.split == "test", one.split == "dev")):
        text, name = document.text.casefold(), f"{document.id} ({document.split or 'no split'})"
        sentences = (_WORD.findall(document.text[a:b].casefold()) for a, b in sentence_spans(document.text))
        telling = {" ".join(words) for words in sentences if len(words) >= _TELLING_WORDS}
        shared = Counter(
            other for sentence in sorted(telling) for other in earlier(document, "sentence", sentence)
        )
        if copies := earlier(document, "text", " ".join(_WORD.findall(text))):
            warnings.add("Documents whose text is also in another split", f"{name} and {copies[0]}")
        elif close := [other for other, count in shared.items() if count > 1 and 2 * count >= len(telling)]:
            warnings.add(
                "Documents that share half their sentences with another split", f"{name} and {close[0]}"
            )
        for cluster in sorted({event.cluster for event in document.events or () if event.cluster}):
            if others := earlier(document, "cluster", cluster):
                warnings.add("Events whose cluster is also in another split", f"{name} and {others[0]}")


def warnings(documents: Sequence[Document], counts: Sequence[Count]) -> tuple[Notice, ...]:
    found = Notices()
    _overlap_warnings(documents, found)
    for document in documents:
        _offset_warnings(document, found)
    _label_warnings(counts, found)
    return found.all()
