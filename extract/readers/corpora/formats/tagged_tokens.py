"""JSON records with `tokens` and a tag for each, as Hugging Face's NER datasets have them."""

from collections.abc import Iterator, Sequence

from extract.documents import Record
from extract.errors import InputError
from extract.readers.corpora.files import FileRecord
from extract.readers.corpora.formats.conll import TAG, tagged_spans
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.standoff import Mark, Standoff
from extract.readers.corpora.tokenised import TokenisedText, characters

_NAMES = ("tags", "labels", "label", "ner")
_GRAMMAR = ("pos_tags", "chunk_tags")


class _Sentence(Record):
    id: str | None = None
    tokens: list[str]
    text: str | None = None


def _tag_fields(fields: dict[str, object]) -> dict[str, list[object]]:
    return {
        name: value
        for name, value in fields.items()
        if isinstance(value, list)
        and (name in _NAMES or name.endswith(("_tags", "_labels")))
        and name not in _GRAMMAR
        and not any(isinstance(tag, list | dict) for tag in value)
    }


def is_record(data: object) -> bool:
    match data:
        case {"tokens": [str(), *_]} if isinstance(data, dict):
            return any(_tag_fields(data).values())
    return False


def _tag_lists(record: FileRecord, length: int, notices: Notices) -> list[list[str]]:
    """Every field of tags. One that cannot be read stops the reading, unless another can be."""
    found, problems = [], {}
    for name, tags in _tag_fields(record.data).items():
        if any(isinstance(tag, int) for tag in tags):
            problems[name] = (
                "holds numbers, and the file does not say what they stand for. Save the tags by name, "
                f"such as B-LOC. The datasets library has them in features[{name!r}].feature.names"
            )
        elif len(tags) != length or not all(TAG.fullmatch(str(tag)) for tag in tags):
            problems[name] = f"needs a tag such as O, B-LOC or I-LOC for each of the {length} tokens"
        else:
            found.append(list(map(str, tags)))
    if not found:
        name, problem = next(iter(problems.items()), ("ner_tags", "is missing"))
        raise InputError(f"{record.where}: {name} {problem}.")
    for name in problems:
        notices.add(f"Records whose {name} is not a tag for each token, and was left out", record.where)
    return found


def read(records: Sequence[FileRecord], notices: Notices) -> Iterator[Standoff]:
    for record in records:
        sentence, text = record.parse(_Sentence), TokenisedText()
        if not (tokens := text.add(sentence.tokens, sentence.text or "")):
            continue
        spans = (
            span
            for tags in _tag_lists(record, len(tokens), notices)
            for span in tagged_spans(tags, record.where, notices)
        )
        marks = [
            Mark(str(number), type, *characters(tokens, start, end, record.where))
            for number, (type, start, end) in enumerate(spans)
        ]
        fields = record.article_fields("meta") | text.fields
        yield Standoff(
            record.file, record.where, sentence.id or record.default_id, text.text, marks, fields=fields
        )
