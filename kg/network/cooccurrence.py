"""Counting which entities and triggers share a sentence."""

import unicodedata
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import product
from operator import attrgetter
from typing import Literal, NamedTuple

from extract.documents import Document, Label
from extract.errors import InputError
from extract.text.sentences import sentence_spans

Kind = Literal["entity", "trigger"]
Span = tuple[int, int]

EXAMPLES_PER_EDGE = 3
EXAMPLE_CHARACTERS = 400
MAX_PAIRS_PER_SENTENCE = 100_000

_start = attrgetter("start")


class Node(NamedTuple):
    """An entity or a trigger. Mentions with the same type and text are one node."""

    kind: Kind
    type: str
    text: str


class Example(NamedTuple):
    """A sentence that holds both ends of an edge, and the id of its document."""

    sentence: str
    document: str


@dataclass(slots=True)
class Edge:
    """The number of sentences that hold an entity and a trigger, with a few of them."""

    weight: int = 0
    examples: list[Example] = field(default_factory=list)


@dataclass
class Cooccurrences:
    """A corpus's network in memory. A node's degree is the sum of its edges' weights."""

    documents: int = 0
    mentions: Counter[Node] = field(default_factory=Counter)
    degrees: Counter[Node] = field(default_factory=Counter)
    edges: dict[tuple[Node, Node], Edge] = field(default_factory=dict)


def node_text(mention: str) -> str:
    """A mention's text without differences of case, spacing or Unicode form."""
    return " ".join(unicodedata.normalize("NFC", mention.casefold()).split())


def _sentences(document: Document) -> list[Span]:
    if document.sentences is None:
        return sentence_spans(document.text)
    return [(sentence.start, sentence.end) for sentence in document.sentences]


def _by_sentence(labels: Iterable[Label] | None, sentences: Iterable[Span]) -> Iterator[Sequence[Label]]:
    """A mention belongs to the sentence in which it starts."""
    ordered = sorted(labels or (), key=_start)
    for start, end in sentences:
        yield ordered[bisect_left(ordered, start, key=_start) : bisect_left(ordered, end, key=_start)]


def _excerpt(text: str, sentence: Span, *labels: Label) -> str:
    """The parts of a long sentence around the given mentions."""
    width = EXAMPLE_CHARACTERS // len(labels)
    parts, done = [], sentence[0]
    for label in sorted(labels, key=_start):
        start = max(done, label.start - width // 3)
        if start > done:  # at the start of a word, where there is one
            start = text.find(" ", start - 1, label.start) + 1 or start
        end = min(sentence[1], start + width)
        if end < sentence[1] and (space := text.rfind(" ", max(start, label.end), end + 1)) >= 0:
            end = space
        parts.append((" … " if start > done else "") + text[start:end])
        done = end
    return "".join(parts) + (" …" if done < sentence[1] else "")


def _count_sentence(
    counts: Cooccurrences,
    document: Document,
    sentence: Span,
    entities: Mapping[Node, Label],
    triggers: Mapping[Node, Label],
) -> None:
    start, end = sentence
    if len(entities) * len(triggers) > MAX_PAIRS_PER_SENTENCE:
        raise InputError(
            f"Document {document.id!r}: the sentence at {start} has {len(entities):,} entities and "
            f"{len(triggers):,} triggers, and the limit is {MAX_PAIRS_PER_SENTENCE:,} pairs. "
            "Split it in the document's `sentences`."
        )
    whole = " ".join(document.text[start:end].split()) if end - start <= EXAMPLE_CHARACTERS else None
    counts.degrees.update(dict.fromkeys(entities, len(triggers)) | dict.fromkeys(triggers, len(entities)))
    for entity, trigger in product(entities, triggers):
        edge = counts.edges.setdefault((entity, trigger), Edge())
        edge.weight += 1
        if len(edge.examples) < EXAMPLES_PER_EDGE:
            shown = whole or " ".join(
                _excerpt(document.text, sentence, entities[entity], triggers[trigger]).split()
            )
            if all(shown != example.sentence for example in edge.examples):
                edge.examples.append(Example(shown, document.id))


def count_cooccurrences(documents: Iterable[Document], coarse: Mapping[str, str]) -> Cooccurrences:
    """Count the network of a corpus. A sentence adds 1 to an edge, however often it holds both ends."""
    counts = Cooccurrences()

    def nodes(kind: Kind, labels: Iterable[Label], text: str) -> dict[Node, Label]:
        found = [
            (Node(kind, coarse.get(label.type, label.type), node_text(text[label.start : label.end])), label)
            for label in labels
        ]
        counts.mentions.update(node for node, _ in found)
        return dict(found)

    for document in documents:
        counts.documents += 1
        sentences = _sentences(document)
        layers = _by_sentence(document.entities, sentences), _by_sentence(document.triggers, sentences)
        for sentence, entities, triggers in zip(sentences, *layers, strict=True):
            if entities or triggers:
                found = nodes("entity", entities, document.text), nodes("trigger", triggers, document.text)
                _count_sentence(counts, document, sentence, *found)
    return counts
