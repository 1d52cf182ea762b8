"""CoNLL columns: a token a line, with tags in IOB1, IOB2, BIOES or BILOU."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import count

from extract.errors import InputError
from extract.readers.corpora.files import File
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.standoff import Mark, Standoff
from extract.readers.corpora.tokenised import TokenisedText, characters
from extract.readers.decoding import decode

SUFFIXES = (".conll", ".conll03", ".iob", ".iob2", ".bio")
POSSIBLE_SUFFIXES = ("", ".txt", ".tsv", ".train", ".dev", ".test", ".testa", ".testb")
TAG = re.compile(r"O|([BIESLU])[-_](.+)")
_LINE_END = re.compile(r"\r\n|\r|\n")
_SAMPLE_LINES = 1000
_PHRASES = frozenset({"NP", "VP", "PP", "ADJP", "ADVP", "SBAR", "PRT", "CONJP", "INTJ", "LST", "UCP"})
# What stands before a token of white space: nothing, or its number.
_BLANK_TOKEN = re.compile(r"(\d+\t)?(?:[^\S\t]*\t|\s)")
_Row = tuple[int, list[str]]


def _columns(line: str) -> list[str]:
    """A line's columns that are not blank. Only spaces or tabs divide them, never a no-break space."""
    columns = map(str.strip, line.split("\t")) if "\t" in line.rstrip() else line.rstrip().split(" ")
    return list(filter(None, columns)) or [""]


def looks_like_conll(file: File) -> bool:
    with file.path.open("rb") as binary:
        lines = _LINE_END.split(decode(binary.read(8192), file.encoding, "replace"))
    rows = [_columns(line) for line in lines if line.strip() and line[:2] != "# "]
    return 2 * sum(len(row) > 1 and bool(TAG.fullmatch(row[-1])) for row in rows) > len(rows)


def tagged_spans(tags: Sequence[str], where: str, notices: Notices) -> list[tuple[str, int, int]]:
    """Types, with offsets in tokens. As in IOB1, a tag that continues nothing starts a span."""
    spans: list[tuple[str, int, int]] = []
    open_type = None
    for at, tag in enumerate(tags):
        position, type = tag[:1], tag[2:]
        if position in "IEL" and type == open_type:
            spans[-1] = type, spans[-1][1], at + 1
        elif tag != "O":
            notices.add(
                "Labels that open with an inside tag, read as starting there", where, position in "IEL"
            )
            spans.append((type, at, at + 1))
        open_type = type if position in "BI" else None
    return spans


def _lines(file: File) -> Iterator[tuple[int, str, list[str]]]:
    """Each line with its number and columns. A token that is only white space still takes a column."""
    lines = _LINE_END.split(file.text())
    rows = list(map(_columns, lines))
    widths = Counter(len(columns) for columns in rows[:_SAMPLE_LINES] if TAG.fullmatch(columns[-1]))
    width = max(widths, key=lambda one: (widths[one], one), default=0)
    for number, (line, columns) in enumerate(zip(lines, rows, strict=True), 1):
        if len(columns) == width - 1 and line.strip() and (blank := _BLANK_TOKEN.match(line)):
            columns.insert(1 if blank[1] else 0, " ")
        yield number, line, columns


def _documents(file: File) -> list[list[list[_Row]]]:
    """The rows of each sentence of each document. Without -DOCSTART- lines, each sentence is a document."""
    documents: list[list[list[_Row]]] = [[[]]]
    for number, line, columns in _lines(file):
        if columns[0] == "-DOCSTART-":
            documents.append([[]])
        elif not line.strip():
            documents[-1].append([])
        elif not line.startswith("#") or TAG.fullmatch(columns[-1]):
            documents[-1][-1].append((number, columns))
    documents = [sentences for document in documents if (sentences := list(filter(None, document)))]
    return [[sentence] for sentence in documents[0]] if len(documents) == 1 else documents


def _tag_columns(file: File, rows: Sequence[_Row]) -> list[int]:
    """The last column, and any other that has tags, except for the phrases of CoNLL-2003."""
    [(width, _)] = Counter(len(columns) for _, columns in rows).most_common(1)
    for number, columns in rows:
        if len(columns) != width or width < 2 or not TAG.fullmatch(columns[-1]):
            raise InputError(
                f"{file.name}, line {number}: {' '.join(columns)[:60]!r} needs {max(width, 2)} columns, "
                "the last a tag such as O, B-PER or I-PER."
            )
    values = {at: {columns[at] for _, columns in rows} for at in range(1, width - 1)}
    others = [at for at, tags in values.items() if all(map(TAG.fullmatch, tags))]
    return [*(at for at in others if not {tag[2:] for tag in values[at]} & _PHRASES), width - 1]


def read(files: Sequence[File], notices: Notices) -> Iterator[Standoff]:
    for file in files:
        documents = _documents(file)
        sentences = [sentence for document in documents for sentence in document]
        if not sentences:
            continue
        tag_columns = _tag_columns(file, [row for sentence in sentences for row in sentence])
        is_numbered = tag_columns[0] > 1 and all(row[0].isdecimal() for one in sentences for _, row in one)
        name = file.path.stem if file.path.suffix.lower() in (*SUFFIXES, ".txt", ".tsv") else file.path.name
        for number, document in enumerate(documents, 1):
            text, marks, ids = TokenisedText(), [], count()
            for sentence in document:
                where = f"{file.name}, line {sentence[0][0]}"
                tokens = text.add([columns[is_numbered] for _, columns in sentence])
                for at in tag_columns:
                    for type, start, end in tagged_spans([row[at] for _, row in sentence], where, notices):
                        marks.append(Mark(str(next(ids)), type, *characters(tokens, start, end, where)))
            yield Standoff(file, where, f"{name}-{number}", text.text, marks, fields=text.fields)
