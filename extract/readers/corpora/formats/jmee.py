"""The JMEE layout (ACE 2005, M2E2, CrudeOilNews): arrays of sentences, with offsets in tokens."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence

from pydantic import Field

from extract.documents import Event, Record
from extract.readers.corpora.alignment import Span
from extract.readers.corpora.draft import EVENT_LAYERS, Draft, Found, slots_of, unnumbered
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.splits import stem
from extract.readers.corpora.tokenised import TokenisedText, characters

_NUMBERED = re.compile(r"(.+)_(\d{1,9})")


class _Span(Record):
    start: int
    end: int


class _Entity(_Span):
    type: str = Field(alias="entity-type")


class _Argument(_Span):
    role: str
    type: str | None = Field(default=None, alias="entity-type")


class _Event(Record):
    event_type: str
    trigger: _Span
    arguments: tuple[_Argument, ...] = ()
    polarity: str | None = None
    modality: str | None = None
    intensity: str | None = None


class _Sentence(Record):
    sentence_id: str = ""
    sentence: str = ""
    words: list[str]
    entities: list[_Entity] = Field(default=[], alias="golden-entity-mentions")
    events: list[_Event] = Field(default=[], alias="golden-event-mentions")


def _is_crude_oil_news(record: FileRecord) -> bool:
    """That corpus has a file for each article, and spells its labels in a different case in each part."""
    return "event-event-relations" in record.data


def _add_labels(
    draft: Draft, record: FileRecord, sentence: _Sentence, tokens: list[Span], notices: Notices
) -> None:
    spelt = str.upper if _is_crude_oil_news(record) else str

    def span(label: _Span) -> Span:
        return characters(tokens, label.start, label.end, record.where)

    entities = {span(one): draft.label("entities", spelt(one.type), *span(one)) for one in sentence.entities}
    for mention in sentence.events:
        for argument in mention.arguments:
            if span(argument) not in entities:
                notices.add("Arguments that were no entity and became one", record.where)
                type = spelt(argument.type or argument.role)
                entities[span(argument)] = draft.label("entities", type, *span(argument))
        attributes = mention.model_dump(include={"polarity", "modality", "intensity"}, exclude_none=True)
        event = Event(
            type=spelt(mention.event_type),
            triggers=(draft.label("triggers", spelt(mention.event_type), *span(mention.trigger)),),
            slots=slots_of((spelt(unnumbered(one.role)), entities[span(one)]) for one in mention.arguments),
            attributes={name: spelt(value) for name, value in attributes.items() if value},
        )
        if event in draft.events:
            notices.add("Repeated events read once", record.where)
        else:
            draft.events.append(event)


def _document(
    id: str, sentences: Mapping[int, list[tuple[FileRecord, _Sentence]]], notices: Notices
) -> Found:
    text = TokenisedText()
    draft = Draft(id, id, "", EVENT_LAYERS)
    for _, versions in sorted(sentences.items()):
        words, tokens = None, []
        for record, sentence in versions:
            if sentence.words == words:
                notices.add("Sentences given twice whose labels were merged", record.where)
            else:
                words, tokens = sentence.words, text.add(sentence.words, sentence.sentence)
            _add_labels(draft, record, sentence, tokens, notices)
    draft.text, draft.fields = text.text, text.fields
    return record.file, draft.finish(notices)


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Found]:
    """Sentences of one document may lie in several files of a folder. One with no id is a document."""
    documents = defaultdict[tuple[tuple[str, ...], str], dict[int, list[tuple[FileRecord, _Sentence]]]](dict)
    for record in records:
        sentence = record.parse(_Sentence)
        if _is_crude_oil_news(record):
            id, number = stem(record.file.path.name), record.number
        elif numbered := _NUMBERED.fullmatch(sentence.sentence_id):
            id, number = numbered[1], int(numbered[2])
        else:
            id, number = sentence.sentence_id or record.default_id, 0
        documents[record.file.folders, id].setdefault(number, []).append((record, sentence))
    for (_, id), sentences in documents.items():
        yield _document(id, sentences, notices)
