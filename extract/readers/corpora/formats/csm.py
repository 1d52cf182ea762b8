"""The file of the cross-supervised paper's authors: tagged sentences, whose trigger's type is in `graph`."""

from collections.abc import Iterator, Sequence

from pydantic import AliasPath, Field

from extract.documents import Record
from extract.errors import InputError
from extract.readers.corpora.draft import Draft, Found
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.formats.conll import TAG, tagged_spans
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.tokenised import TokenisedText, characters


class _Sentence(Record):
    id: str | None = Field(None, alias="ID")
    sentence: list[str]
    tags: list[str] = Field(alias="BIO")
    trigger_type: str = Field(validation_alias=AliasPath("graph", 0, 1))


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Found]:
    for record in records:
        sentence, text = record.parse(_Sentence), TokenisedText()
        if len(sentence.tags) != len(sentence.sentence) or not all(map(TAG.fullmatch, sentence.tags)):
            raise InputError(f"{record.where}: BIO needs one tag for each token, such as O, B_LOC or B_t.")
        tokens = text.add(sentence.sentence)
        id = sentence.id or record.default_id
        draft = Draft(record.where, id, text.text, frozenset({"entities", "triggers"}), text.fields)
        for type, start, end in tagged_spans(sentence.tags, record.where, notices):
            span = characters(tokens, start, end, record.where)
            if type == "t":
                draft.label("triggers", sentence.trigger_type, *span)
            else:
                draft.label("entities", type, *span)
        yield record.file, draft.finish(notices)
