"""A document's labels, laid over its tokens."""

from bisect import bisect_left, bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, field

from extract.documents import Document, Segment
from extract.pipeline.records.mentions import Mention
from extract.text.tokens import Text, tokenise


@dataclass(frozen=True, slots=True, eq=False)
class GoldEvent:
    """A labelled event, with its labels as mentions."""

    type: str
    main: bool
    triggers: list[Mention]
    slots: dict[str, list[Mention]]
    attributes: Mapping[str, str]


@dataclass(frozen=True, slots=True, eq=False)
class Gold:
    """A document with its labels as mentions.

    `segments` has a label for each of `text`'s sentences, or is None where the document has none. `corefs`
    names the entity behind each mention, where the labels say.
    """

    document: Document
    text: Text
    mentions: list[Mention]
    events: list[GoldEvent]
    segments: list[Segment] | None
    corefs: Mapping[Mention, str] = field(default_factory=dict)

    @property
    def main_event(self) -> GoldEvent | None:
        """The event that the document is about, if it has one."""
        return next((event for event in self.events if event.main), None)

    def corefer(self, one: Mention, other: Mention) -> bool:
        """Whether the labels say that two mentions name one entity."""
        return one in self.corefs and self.corefs[one] == self.corefs.get(other)

    def looked_for(self, name: str) -> bool:
        """Whether the labels cover a type or an attribute, so that its absence says that there is none."""
        return name not in self.document.unlabelled


def align(document: Document, lang: str) -> Gold:
    """Tokenise a document. A label that starts or ends inside a token takes in the whole token."""
    text = tokenise(document.text, lang)
    spans = [text.offsets(token, token + 1) for token in range(len(text.words))]
    starts, ends = [start for start, _ in spans], [end for _, end in spans]
    distinct: dict[tuple[int, int, str, bool], Mention] = {}
    by_id: dict[str, Mention] = {}
    for is_trigger, labels in (False, document.entities), (True, document.triggers):
        for label in labels or ():
            first, last = bisect_right(ends, label.start), bisect_left(starts, label.end)
            if first < last:
                mention = Mention(label.type, is_trigger, first, last)
                by_id[label.id] = distinct.setdefault(mention.key, mention)

    def mentions(ids: tuple[str, ...]) -> list[Mention]:
        return [by_id[id_] for id_ in ids if id_ in by_id]

    events = [
        GoldEvent(
            e.type, e.main, mentions(e.triggers), {s: mentions(e.slots[s]) for s in e.slots}, e.attributes
        )
        for e in document.events or ()
    ]
    labelled = sorted((s.end, s.segment) for s in document.sentences or () if s.segment is not None)
    middles = (starts[sentence[len(sentence) // 2]] for sentence in text.sentences)
    at = (bisect_right(labelled, middle, key=lambda sentence: sentence[0]) for middle in middles)
    segments = [labelled[min(index, len(labelled) - 1)][1] for index in at] if labelled else None
    corefs = {by_id[e.id]: e.coref for e in document.entities or () if e.coref and e.id in by_id}
    return Gold(document, text, [distinct[key] for key in sorted(distinct)], events, segments, corefs)
