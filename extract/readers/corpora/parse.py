"""Triggers from a dependency parse, for a corpus that has none. Only this module imports spaCy."""

from collections.abc import Iterator, Sequence
from itertools import count
from typing import TYPE_CHECKING

from extract.documents import Document, Label
from extract.errors import KgError
from extract.readers.corpora.notices import Notices
from extract.text.sentences import sentence_spans

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc


def _load(model: str) -> "Language":
    try:
        import spacy
    except ImportError as error:
        raise KgError("--derive-triggers needs spaCy. Install news-kg[parse].") from error
    try:
        return spacy.load(model, exclude=["ner", "lemmatizer"])
    except (OSError, ValueError) as error:
        raise KgError(
            f"spaCy cannot load {model}. Name an installed model, or a folder with config.cfg."
        ) from error


def _sentences(document: Document) -> list[tuple[int, int]]:
    return [(one.start, one.end) for one in document.sentences or ()] or sentence_spans(document.text)


def _one_sentence(nlp: "Language", text: str) -> "Doc":
    sentence = nlp.make_doc(text)
    for token in sentence:
        token.is_sent_start = token.i == 0
    return sentence


def _triggers(document: Document, parses: Iterator["Doc"], notices: Notices) -> Iterator[Label]:
    entities = document.entities or ()
    taken, labelled = (
        {one.id for one in entities},
        {at for one in entities for at in range(one.start, one.end)},
    )
    ids = (id for number in count(1) if (id := f"t{number}") not in taken)
    for (offset, _), parse in zip(_sentences(document), parses, strict=False):
        root = next(
            (token for token in parse if token.dep_ == "ROOT" and any(map(str.isalnum, token.text))), None
        )
        if root is None or offset + root.idx in labelled:
            notices.add("Sentences with no trigger, as their root is an entity or no word", document.id)
        else:
            start = offset + root.idx
            yield Label(id=next(ids), type=f"ROOT_{root.pos_}", start=start, end=start + len(root))


def with_derived_triggers(documents: Sequence[Document], model: str, notices: Notices) -> list[Document]:
    """The root of each sentence is its trigger, typed by its part of speech. Labelled triggers stay."""
    nlp = _load(model)
    if not nlp.has_pipe("parser"):
        raise KgError(f"The spaCy model {model} has no parser. Name one such as en_core_web_sm.")
    texts = (
        one.text[start:end] for one in documents if one.triggers is None for start, end in _sentences(one)
    )
    parses = nlp.pipe(_one_sentence(nlp, text) for text in texts)
    derived = []
    for document in documents:
        if document.triggers is None:
            triggers = tuple(_triggers(document, parses, notices))
            notices.add("Triggers derived from the parse", document.id, len(triggers))
            document = document.model_copy(update={"triggers": triggers})
        derived.append(document)
    return derived
