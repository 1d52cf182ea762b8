"""OneIE, TextEE and WikiEvents: a sentence, window or document a line, with offsets in tokens."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from pydantic import AliasChoices, Field

from extract.documents import Event, Record, Relation
from extract.readers.corpora.alignment import Span
from extract.readers.corpora.draft import EVENT_LAYERS, Draft, Found, slots_of
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.tokenised import TokenisedText, characters


class _Span(Record):
    start: int
    end: int


class _Entity(_Span):
    id: str
    entity_type: str


class _Argument(Record):
    entity_id: str
    role: str = ""


class _Event(Record):
    event_type: str
    trigger: _Span
    arguments: tuple[_Argument, ...] = ()


class _Relation(Record):
    relation_type: str
    arguments: tuple[_Argument, _Argument]


class _Window(Record):
    doc_id: str
    wnd_id: str | None = None
    lang: str | None = None
    tokens: list[str]
    text: str = Field("", validation_alias=AliasChoices("sentence", "text"))
    sentences: tuple[Any, ...] = ()
    entity_mentions: tuple[_Entity, ...] = ()
    event_mentions: tuple[_Event, ...] = ()
    relation_mentions: tuple[_Relation, ...] = ()


class _Sentences(Record):
    """WikiEvents' `text` runs its sentences together, so the text is rebuilt from these."""

    sentences: list[tuple[list[tuple[str, int, int]], str]]


class _Coreference(Record):
    doc_key: str
    clusters: list[list[str]]


def _add_text(text: TokenisedText, record: FileRecord, window: _Window) -> list[Span]:
    if window.sentences and isinstance(window.sentences[0], list):
        sentences = record.parse(_Sentences).sentences
        if [word for words, _ in sentences for word, _, _ in words] == window.tokens:
            return [
                span for words, written in sentences for span in text.add([w for w, _, _ in words], written)
            ]
    return text.add(window.tokens, window.text)


def _document(
    windows: Sequence[tuple[FileRecord, _Window]], corefs: Mapping[str, str], notices: Notices
) -> Found:
    (first_record, first), text = windows[0], TokenisedText()
    draft = Draft(first_record.where, first.doc_id, "", EVENT_LAYERS)
    for record, window in windows:
        tokens, ids = _add_text(text, record, window), defaultdict[str, str](str)
        for entity in window.entity_mentions:
            span = characters(tokens, entity.start, entity.end, record.where)
            ids[entity.id] = draft.label("entities", entity.entity_type, *span, coref=corefs.get(entity.id))
        for event in window.event_mentions:
            span = characters(tokens, event.trigger.start, event.trigger.end, record.where)
            trigger = draft.label("triggers", event.event_type, *span)
            slots = slots_of((argument.role, ids[argument.entity_id]) for argument in event.arguments)
            draft.events.append(Event(type=event.event_type, triggers=(trigger,), slots=slots))
        for relation in window.relation_mentions:
            head, tail = (ids[argument.entity_id] for argument in relation.arguments)
            draft.relations.append(Relation(type=relation.relation_type, head=head, tail=tail))
    draft.text, draft.fields = text.text, text.fields | {"lang": first.lang}
    if first.wnd_id is not None:  # A window may be many sentences.
        del draft.fields["sentences"]
    return first_record.file, draft.finish(notices)


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Found]:
    documents = defaultdict[tuple[Path, str], list[tuple[FileRecord, _Window]]](list)
    corefs = defaultdict[str, dict[str, str]](dict)
    for record in records:
        if isinstance(record.data, dict) and "doc_key" in record.data:
            given = record.parse(_Coreference)
            corefs[given.doc_key] = {id: f"c{n}" for n, ids in enumerate(given.clusters, 1) for id in ids}
        else:
            window = record.parse(_Window)
            documents[record.file.path, window.doc_id].append((record, window))
    for (_, id), windows in documents.items():
        yield _document(windows, corefs[id], notices)
