"""A corpus as the paper has it: single sentences that hold a trigger, with coarse types."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from extract.documents import Document, Label, Sentence
from extract.pipeline.screening import language_of
from extract.scoring.gold import Gold, align
from extract.text.lexicon import LANGUAGES
from extract.text.sentences import sentence_spans
from extract.text.tokens import LONGEST_SENTENCE


def _within(labels: Iterable[Label] | None, start: int, end: int) -> tuple[Label, ...]:
    """ACE's `Life:Die` becomes `Life`, as in the paper."""
    return tuple(
        Label(
            id=label.id, type=label.type.partition(":")[0], start=label.start - start, end=label.end - start
        )
        for label in labels or ()
        if start <= label.start and label.end <= end
    )


def _unsplit(gold: Gold) -> Gold:
    """The corpus says where a sentence ends. Only one that is too long for a window is cut."""
    tokens = range(len(gold.text.words))
    parts = [tokens[first : first + LONGEST_SENTENCE] for first in tokens[::LONGEST_SENTENCE]]
    sentence_of = [token // LONGEST_SENTENCE for token in tokens]
    text = replace(gold.text, sentences=parts, sentence_of=sentence_of, paragraph_of=[0] * len(parts))
    return replace(gold, text=text)


def _sentences(document: Document) -> Iterator[Gold]:
    spans = [(s.start, s.end) for s in document.sentences or ()] or sentence_spans(document.text)
    lang = language_of(document, LANGUAGES)
    for start, end in spans:
        if triggers := _within(document.triggers, start, end):
            sentence = Document(
                id=f"{document.id}@{start}",
                text=document.text[start:end],
                sentences=(Sentence(start=0, end=end - start),),
                entities=_within(document.entities, start, end),
                triggers=triggers,
            )
            yield _unsplit(align(sentence, lang))


def trigger_sentences(documents: Sequence[Document]) -> list[Gold]:
    return [gold for document in documents for gold in _sentences(document)]
