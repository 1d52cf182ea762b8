"""Reading brat files."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path

from extract.errors import InputError
from extract.readers.corpora.draft import unnumbered
from extract.readers.corpora.files import File, json_records
from extract.readers.corpora.formats.brat.names import ORIGINAL, unescaped
from extract.readers.corpora.formats.native import parsed
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.standoff import MAIN, SAME_ENTITY, SAME_EVENT, Link, Mark, Standoff

SUFFIXES = (".ann", ".a1", ".a2")
_SAME = {SAME_ENTITY.lower(), SAME_EVENT.lower(), "alias", "coref", "coreference"}
_SHAPES = {
    "T": (r"(\S+) +(\d{1,9} +\d{1,9}(?:;\d{1,9} +\d{1,9})*)(?:\s(.*))?", "T1 Person 0 4 Ines"),
    "E": (r"(\S+):(\S+)((?:\s+\S+:\S+)*)\s*", "E1 Strike:T2 employer:T1"),
    "R": (r"(\S+)\s+\S+:(\S+)\s+\S+:(\S+)(?:\s.*)?", "R1 Owns Arg1:T1 Arg2:T2"),
    "A": (r"(\S+)\s+(\S+)(?: +(\S+))?(?:\s.*)?", "A1 realis E1 Actual"),
    "*": (r"(\S+)((?:\s+\S+)+)\s*", "* Equiv T1 T2"),
}
_Line = tuple[str, str, tuple[str, ...]]


def _lines(files: Sequence[File], notices: Notices) -> dict[str, list[_Line]]:
    """For each kind of line: where it stands, its id and its fields."""
    found = defaultdict[str, list[_Line]](list)
    seen = set()
    for file in files:
        for number, line in enumerate(re.split(r"\r\n|\r|\n", file.text()), 1):
            if not line.strip():
                continue
            where, (id, *rest) = f"{file.name}, line {number}", line.split(maxsplit=1)
            kind = id[0].replace("M", "A")
            if kind in "#N":
                notices.add("brat notes and normalisations, not kept", where)
                continue
            shape, example = _SHAPES.get(kind, _SHAPES["T"])
            if kind not in _SHAPES or not (fields := re.fullmatch(shape, "".join(rest))):
                raise InputError(f"{where}: {line[:60]!r} is not a brat line. It should be like {example!r}.")
            if kind in "TE" and id in seen:
                raise InputError(f"{where}: {id} is defined twice. Give each line its own id.")
            seen.add(id)
            found[kind].append((where, id, fields.groups("")))
    return found


def _span(where: str, offsets: str, quote: str, text: str, notices: Notices) -> tuple[int, int, str | None]:
    """Pieces with only white space between them are one span. Of others, the longest stands for the whole."""
    numbers = list(map(int, re.findall(r"\d+", offsets)))
    pieces = list(zip(numbers[::2], numbers[1::2], strict=True))
    if all(a[1] <= b[0] and (b[0] - a[1] <= 1 or text[a[1] : b[0]].isspace()) for a, b in pairwise(pieces)):
        is_joined_by_space = all(text[a[1] : b[0]].isspace() for a, b in pairwise(pieces))
        written = " ".join(text[start:end] for start, end in pieces)
        fits = not is_joined_by_space and written.split() == quote.split()
        return pieces[0][0], pieces[-1][1], None if fits else quote.strip() or None
    notices.add("Discontinuous labels cut to their longest piece", where)
    start, end = max(pieces, key=lambda piece: piece[1] - piece[0])
    at = sum(b - a + 1 for a, b in pieces[: pieces.index((start, end))])
    return start, end, quote[at : at + end - start] or None


def _event_types(file: File) -> set[str]:
    """brat takes the nearest `annotation.conf`. Only folders inside the corpus are searched."""
    for folder in file.path.absolute().parents[: len(file.folders) + 1]:
        if (path := folder / "annotation.conf").is_file():
            names = defaultdict[str, set[str]](set)
            section = ""
            for word, *_ in filter(
                None, map(str.split, replace(file, path=path, name=str(path)).text().splitlines())
            ):
                section = word if word.startswith("[") else section
                names[section].add(unescaped(word))
            return names["[events]"] - names["[entities]"]
    return set()


def _standoff(files: Sequence[File], event_types: set[str], flags: set[str], notices: Notices) -> Standoff:
    file, stem = files[0], files[0].path.stem
    if not (text_file := file.beside(f"{stem}.txt")).path.is_file():
        raise InputError(f"{file.name} has no {stem}.txt beside it. Put the text there.")
    text, lines = text_file.text(), _lines(files, notices)
    marks = {
        id: Mark(id, unescaped(type), *_span(where, offsets, quote, text, notices))
        for where, id, (type, offsets, quote) in lines["T"]
    }
    links = []
    event_of: dict[str, str] = {}
    for where, id, (_, trigger, arguments) in lines["E"]:
        if trigger not in marks:
            raise InputError(f"{where}: {id} has the trigger {trigger}, but no line defines {trigger}.")
        marks[id] = replace(marks[trigger], id=id, kind="event", attributes={})
        event_of.setdefault(trigger, id)
        for role, _, filler in (argument.rpartition(":") for argument in arguments.split()):
            links.append(Link("argument", unescaped(unnumbered(role)), id, filler))
    links += [Link("relation", unescaped(type), head, tail) for _, _, (type, head, tail) in lines["R"]]
    for _, _, (type, members) in lines["*"]:
        links += [
            Link("same" if type.lower() in _SAME else "relation", unescaped(type), *pair)
            for pair in pairwise(members.split())
        ]
    for where, _, (name, target, value) in lines["A"]:
        if target in marks:
            marks[event_of.get(target, target)].attributes[unescaped(name)] = unescaped(value or "true")
            flags.update(() if value or marks[target].kind != "event" else [unescaped(name)])
        else:
            notices.add("Attributes left out because only events have them", where)
    kept = [
        replace(mark, kind="event") if mark.type in event_types else mark
        for id, mark in marks.items()
        if id not in event_of
    ]
    links = [
        replace(one, head=event_of.get(one.head, one.head), tail=event_of.get(one.tail, one.tail))
        for one in links
    ]
    beside = replace(file.beside(stem + ORIGINAL), encoding="utf-8")
    records = json_records(beside) if beside.path.is_file() else []
    return Standoff(
        file, file.name, stem, text, kept, links, original=parsed(records[0]) if records else None
    )


def read(files: Sequence[File], notices: Notices) -> Iterator[Standoff]:
    documents = defaultdict[Path, list[File]](list)
    for file in files:
        documents[file.path.with_suffix("")].append(file)
    event_types = {file.path.parent: file for file in files}
    types = {folder: _event_types(file) for folder, file in event_types.items()}
    flags: set[str] = set()
    standoffs = []
    for path, parts in documents.items():
        halves = (parts[0].beside(path.name + suffix) for suffix in (".a1", ".a2"))
        whole = [part for part in parts if part.path.suffix.lower() == ".ann"]
        standoffs.append(
            _standoff(
                whole or [one for one in halves if one.path.is_file()], types[path.parent], flags, notices
            )
        )
    # An attribute with no value, such as Negation, is false wherever it is not written.
    for mark in (mark for standoff in standoffs for mark in standoff.marks if mark.kind == "event"):
        mark.attributes.update(
            {flag: "false" for flag in sorted(flags - {MAIN}) if flag not in mark.attributes}
        )
    yield from standoffs
