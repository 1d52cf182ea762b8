"""Writing brat files, with the configuration that lets brat edit them."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

from extract.documents import Document
from extract.errors import InputError
from extract.readers.corpora.formats import native
from extract.readers.corpora.formats.brat.names import ORIGINAL, escaped
from extract.readers.corpora.standoff import MAIN, SAME_ENTITY, SAME_EVENT, Link, Mark, flatten

# A label that crosses a line break is written in pieces.
_PIECE = re.compile(r"\S(?:[^\n\r\v\f\x1c-\x1e\x85\u2028\u2029]*\S)?")


def _lines(marks: Sequence[Mark], links: Sequence[Link]) -> Iterator[str]:
    arguments = defaultdict[str, list[Link]](list)
    for link in links:
        if link.kind == "argument":
            arguments[link.head].append(link)
    attribute_numbers, relation_numbers = count(1), count(1)
    for number, mark in enumerate(marks, 1):
        pieces = list(_PIECE.finditer(mark.quote or ""))
        offsets = ";".join(f"{mark.start + one.start()} {mark.start + one.end()}" for one in pieces)
        quote = " ".join(piece[0] for piece in pieces)
        yield f"T{number}\t{escaped(mark.type)} {offsets or f'{mark.start} {mark.end}'}\t{quote}"
        if mark.kind == "entity":
            continue
        parts, repeats = [f"{escaped(mark.type)}:T{number}"], Counter[str]()
        for link in arguments[mark.id]:
            repeats[link.type] += 1
            parts.append(
                f"{escaped(link.type)}{repeats[link.type] if repeats[link.type] > 1 else ''}:{link.tail}"
            )
        yield f"{mark.id}\t{' '.join(parts)}"
        for name, value in mark.attributes.items():
            written = "" if name == MAIN else f" {escaped(value)}"
            yield f"A{next(attribute_numbers)}\t{escaped(name)} {mark.id}{written}"
    for link in links:
        if link.kind == "relation":
            yield f"R{next(relation_numbers)}\t{escaped(link.type)} Arg1:{link.head} Arg2:{link.tail}"
        elif link.kind == "same":
            yield f"*\t{link.type} {link.head} {link.tail}"


def _configuration(flat: Sequence[tuple[list[Mark], list[Link]]]) -> Iterator[str]:
    entities, relations = set(), set()
    roles, attributes = defaultdict[str, set[str]](set), defaultdict[str, set[str]](set)
    for marks, links in flat:
        types = {mark.id: escaped(mark.type) for mark in marks}
        entities |= {types[mark.id] for mark in marks if mark.kind == "entity"}
        relations |= {escaped(link.type) for link in links if link.kind == "relation"}
        for mark in (mark for mark in marks if mark.kind != "entity"):
            roles.setdefault(types[mark.id], set())
            for name in mark.attributes.keys() - {MAIN}:
                attributes[escaped(name)].add(escaped(mark.attributes[name]))
        for link in (link for link in links if link.kind == "argument"):
            roles[types[link.head]].add(f"{escaped(link.type)}*:<ANY>")
    yield from ("[entities]", *sorted(entities), "", "[relations]")
    yield from (f"{type}\tArg1:<ANY>, Arg2:<ANY>" for type in sorted(relations))
    for type, between in (SAME_ENTITY, "<ENTITY>"), (SAME_EVENT, "<EVENT>"):
        yield f"{type}\tArg1:{between}, Arg2:{between}, <REL-TYPE>:symmetric-transitive"
    yield from ("<OVERLAP>\tArg1:<ANY>, Arg2:<ANY>, <OVL-TYPE>:<ANY>", "", "[events]")
    yield from (f"{type}\t{', '.join(sorted(roles[type]))}".rstrip() for type in sorted(roles))
    yield from ("", "[attributes]", f"{MAIN}\tArg:<EVENT>")
    yield from (
        f"{name}\tArg:<EVENT>, Value:{'|'.join(sorted(attributes[name]))}" for name in sorted(attributes)
    )


def write(documents: Sequence[Document], folder: Path) -> None:
    """Write brat files. A folder in use is refused, since it may hold someone's corrections."""
    if folder.exists() and any(folder.iterdir()):
        raise InputError(f"{folder} is not empty. Name a new folder, so that no annotation is overwritten.")
    folder.mkdir(parents=True, exist_ok=True)
    flat = [flatten(document) for document in documents]
    (folder / "annotation.conf").write_bytes("".join(f"{line}\n" for line in _configuration(flat)).encode())
    used = Counter[str]()
    for document, (marks, links) in zip(documents, flat, strict=True):
        name = re.sub(r"[^A-Za-z0-9_.-]+", "_", document.id)[-100:].lstrip(".") or "_"
        used[name.lower()] += 1
        name += f"+{used[name.lower()]}" if used[name.lower()] > 1 else ""
        part = folder / (document.split or "")
        part.mkdir(exist_ok=True)
        (part / f"{name}.txt").write_bytes(document.text.encode())
        (part / f"{name}.ann").write_bytes("".join(f"{line}\n" for line in _lines(marks, links)).encode())
        native.write([document.model_copy(update={"split": None})], part / f"{name}{ORIGINAL}")
