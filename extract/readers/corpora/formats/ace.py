"""ACE 2005: an `.sgm` text with its `.apf.xml`. Entities are labelled by their heads."""

import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date
from itertools import accumulate
from xml.etree.ElementTree import Element, ParseError, fromstring

from extract.documents import Event, Relation
from extract.errors import InputError
from extract.readers.corpora.draft import EVENT_LAYERS, Draft, Found, slots_of
from extract.readers.corpora.files import File
from extract.readers.corpora.notices import Notices
from extract.readers.corpora.splits import stem

SUFFIX = ".apf.xml"
# The release holds each document once for each pass of annotation. The last is the best.
_PASSES = ("fp1", "fp2", "1p", "dual", "adj", "timex2norm")
_ESCAPES = {"&amp;": "&", "&lt;": "<", "&gt;": ">"}
_ESCAPE = re.compile("|".join(_ESCAPES))
_DATE = re.compile(r"<DATETIME>\s*(\d{4})-?(\d\d)-?(\d\d)")


class _Source:
    """The text of an .sgm file. ACE's offsets skip tags, count `&amp;` as five, and include their end."""

    def __init__(self, sgml: str) -> None:
        counted = re.sub(r"<[^<>]+>", "", sgml)
        escapes = list(_ESCAPE.finditer(counted))
        self.text = _ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], counted)
        self._ends = [escape.end() for escape in escapes]
        self._saved = [0, *accumulate(len(escape[0]) - 1 for escape in escapes)]

    def span(self, mention: Element, *parts: str) -> tuple[int, int, str | None]:
        for part in parts:
            if (found := mention.find(f"{part}/charseq")) is not None:
                offsets = int(found.attrib["START"]), int(found.attrib["END"]) + 1
                start, end = (at - self._saved[bisect_right(self._ends, at)] for at in offsets)
                return start, end, _ESCAPE.sub(lambda escape: _ESCAPES[escape[0]], found.text or "") or None
        raise KeyError(f"{parts[0]}/charseq")


def _type(element: Element) -> str:
    return ":".join(filter(None, (element.attrib["TYPE"], element.get("SUBTYPE"))))


def _add_labels(draft: Draft, root: Element, source: _Source) -> None:
    for kind in ("entity", "value", "timex2"):
        for thing in root.iter(kind):
            type = "TIME" if kind == "timex2" else thing.attrib["TYPE"]
            for mention in thing.iter(f"{kind}_mention"):
                span, id = source.span(mention, "head", "extent"), mention.attrib["ID"]
                draft.label("entities", type, *span, id=id, coref=thing.get("ID"), value=thing.get("VAL"))
    for relation in root.iter("relation"):
        for mention in relation.iter("relation_mention"):
            ends = {
                one.attrib["ROLE"]: one.attrib["REFID"] for one in mention.iter("relation_mention_argument")
            }
            draft.relations.append(Relation(type=_type(relation), head=ends["Arg-1"], tail=ends["Arg-2"]))
    for event in root.iter("event"):
        names = (name for name in ("MODALITY", "POLARITY", "GENERICITY", "TENSE") if name in event.attrib)
        attributes = {name.lower(): event.attrib[name] for name in names}
        for mention in event.iter("event_mention"):
            arguments = mention.iter("event_mention_argument")
            draft.events.append(
                Event(
                    type=_type(event),
                    triggers=(draft.label("triggers", _type(event), *source.span(mention, "anchor")),),
                    slots=slots_of((one.attrib["ROLE"], one.attrib["REFID"]) for one in arguments),
                    attributes=attributes,
                    coref=event.get("ID"),
                )
            )


def _document(file: File, notices: Notices) -> Found:
    id, xml = stem(file.path.name), file.text()
    if not (text_file := file.beside(f"{id}.sgm")).path.is_file():
        raise InputError(f"{file.name} has no {id}.sgm beside it. Put the text there.")
    if "<!ENTITY" in xml:
        raise InputError(f"{file.name} declares XML entities, which are never expanded. Remove them.")
    sgml = text_file.text()
    source = _Source(sgml)
    draft = Draft(file.name, id, source.text, EVENT_LAYERS | {"relations"})
    if day := _DATE.search(sgml):
        with suppress(ValueError):
            draft.fields["published"] = date(*map(int, day.groups())).isoformat()
    try:
        _add_labels(draft, fromstring(xml.lstrip()), source)
    except KeyError as error:
        raise InputError(f"{file.name}: an annotation lacks {error.args[0]}, which APF requires.") from error
    except (ParseError, ValueError) as error:
        raise InputError(f"{file.name} is not valid APF ({error}).") from error
    return file, draft.finish(notices)


def read(files: Sequence[File], notices: Notices) -> Iterator[Found]:
    def rank(file: File) -> int:
        return _PASSES.index(file.path.parent.name) if file.path.parent.name in _PASSES else -1

    best = {
        (file.path.parent.parent, file.path.name): file for file in sorted(files, key=rank) if rank(file) >= 0
    }
    for file in files:
        if rank(file) < 0 or best[file.path.parent.parent, file.path.name] is file:
            yield _document(file, notices)
        else:
            notices.add("Earlier passes of an ACE document, not read", file.name)
