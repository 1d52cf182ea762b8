"""A model's predictions as labelled documents, for people to correct."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from pathlib import Path

from pydantic import Field

from extract.documents import Article, Document, Event, Record
from extract.errors import InputError
from extract.readers.corpora.draft import Draft, slots_of
from extract.readers.corpora.files import File, json_records
from extract.readers.corpora.notices import Notices

_REMEDY = "Give the articles that `kg extract --format jsonl` read, in the same order."


class _Quote(Record):
    text: str
    start: int
    end: int
    field: str = "text"
    type: str | None = None


class _Filler(_Quote):
    mentions: tuple[_Quote, ...] = ()


class _Template(Record):
    type: str
    main: bool = False
    triggers: tuple[_Quote, ...] = ()
    slots: dict[str, tuple[_Filler, ...]] = Field(default_factory=dict)
    attributes: dict[str, str] = Field(default_factory=dict)


class _Extraction(Record):
    id: str | None = None
    lang: str | None = None
    events: tuple[_Template, ...]
    skipped: str | None = None


def _document(
    article: Article, extraction: _Extraction, where: str, id: str, notices: Notices, text_start: int = 0
) -> Document:
    """The article with its predictions. Values are left out, as no annotation tool shows them."""
    fields = article.model_dump() | {"lang": article.lang or extraction.lang}
    draft = Draft(where, id, article.text, frozenset({"entities", "events"}), fields)
    if any(template.triggers for template in extraction.events):
        draft.layers |= {"triggers"}
    corefs = (f"c{number}" for number in count(1))

    def span(quote: _Quote) -> tuple[int, int]:
        shift = text_start if quote.field == "text" else 0
        start, end = quote.start + shift, quote.end + shift
        if article.text[start:end] != quote.text:
            raise InputError(f"{where}: {quote.text!r} is not at {quote.start} in article {id}. {_REMEDY}")
        return start, end

    def in_text(quotes: Sequence[_Quote]) -> list[_Quote]:
        kept = [quote for quote in quotes if quote.field == "text" or text_start]
        notices.add(
            "Predictions left out because they stand in a separate title", where, len(quotes) - len(kept)
        )
        return kept

    for template in extraction.events:
        triggers = tuple(
            draft.label("triggers", one.type or template.type, *span(one))
            for one in in_text(template.triggers)
        )
        arguments = []
        for role, filler in (
            (role, filler) for role, fillers in template.slots.items() for filler in fillers
        ):
            coref = next(corefs) if filler.mentions else None
            notices.add(
                "Fillers with no entity type, which take their role's name", where, filler.type is None
            )
            for mention in in_text((filler, *filler.mentions)):
                type = mention.type or filler.type or role
                arguments.append((role, draft.label("entities", type, *span(mention), coref=coref)))
        event = template.model_dump(include={"type", "main", "attributes"})
        draft.events.append(Event(**event, triggers=triggers, slots=slots_of(arguments)))
    return draft.finish(notices)


def predicted_document(article: Article, extraction: object, notices: Notices, text_start: int) -> Document:
    """An article with an extraction's JSON as its labels. Its title may open its text, up to `text_start`."""
    id = article.id or "article"
    return _document(article, _Extraction.model_validate(extraction), id, id, notices, text_start)


def _paired(articles: Iterable[Article], path: Path, notices: Notices) -> Iterator[Document]:
    records, given = json_records(File(path, str(path))), list(articles)
    if len(records) != len(given):
        raise InputError(f"{path} has {len(records):,} extractions for {len(given):,} articles. {_REMEDY}")
    for number, (article, record) in enumerate(zip(given, records, strict=True), 1):
        extraction = record.parse(_Extraction)
        if extraction.skipped:
            notices.add("Articles left out because the model skipped them", record.where)
        else:
            yield _document(article, extraction, record.where, article.id or f"article-{number}", notices)


def read_predictions(articles: Iterable[Article], path: Path, notices: Notices) -> list[Document]:
    """Pair the articles with the lines of `kg extract --format jsonl`."""
    documents = list(_paired(articles, path, notices))
    if not any(document.triggers for document in documents) and any(
        document.events for document in documents
    ):
        return documents
    return [document.model_copy(update={"triggers": document.triggers or ()}) for document in documents]
