"""Turning a language model's replies into a labelled document, with only the spans that stand in its text."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from extract.documents import Article, Document, Event, Segment, Sentence
from extract.domains.schema import Domain
from extract.labelling.passages import Passage
from extract.labelling.quotes import QuoteFinder, Tokens
from extract.labelling.replies import MAIN, Mention, Reply
from extract.readers.corpora.draft import EVENT_LAYERS, Draft, slots_of
from extract.readers.corpora.notices import Notices

_NOT_IN_TEXT = "Spans dropped because they do not stand in the text"
_NOT_IN_DOMAIN = "Spans dropped because the domain has no such type or slot"
_NO_TRIGGER = "Spans dropped because their event has no trigger"


@dataclass
class _Gathered:
    """An event, as its mentions come in. A label is its type and its tokens."""

    type: str
    main: bool
    triggers: list[tuple[str, Tokens]] = field(default_factory=list)
    fillers: list[tuple[str, str, Tokens]] = field(default_factory=list)
    attributes: dict[str, str] = field(default_factory=dict)
    sentences: set[int] = field(default_factory=set)


@dataclass(frozen=True)
class Placed:
    """The events of one reply. `dropped` has the reason and the words of each span that was left out."""

    passage: Passage
    events: list[_Gathered]
    main_sentences: Sequence[int]
    dropped: list[tuple[str, str]]

    @property
    def is_sound(self) -> bool:
        """Whether most spans were kept. What is left of a worse reply would teach that there is no event."""
        return len(self.dropped) <= sum(len(event.triggers) + len(event.fillers) for event in self.events)


def _quotes(mention: Mention) -> list[str]:
    return [quote for quote in (mention.trigger, *(one.text for one in mention.fillers)) if quote]


def place(reply: Reply, passage: Passage, domain: Domain) -> Placed:
    """Find a reply's spans in its passage, and gather its mentions into events."""
    finder, dropped = QuoteFinder(passage), list[tuple[str, str]]()
    types = {label: (e, type) for e in domain.events for label, type in domain.trigger_labels(e).items()}
    events: dict[object, _Gathered] = {}
    triggers: list[Tokens] = []
    for number, mention in enumerate(reply.mentions):
        if mention.type not in types:
            dropped += [(_NOT_IN_DOMAIN, quote) for quote in _quotes(mention)]
            continue
        name, trigger_type = types[mention.type]
        quote = (mention.trigger or "").strip() if trigger_type else ""
        trigger = finder.find(quote, mention.sentence, taken=triggers) if quote else None
        key = (trigger or number, name) if domain.event_per_mention else (mention.event, name)
        is_main = not domain.event_per_mention and mention.event == MAIN
        event = events.setdefault(key, _Gathered(name, is_main))
        sentence = passage.text.sentence_of[trigger[0]] if trigger else mention.sentence
        event.sentences.add(sentence)
        if trigger and trigger_type:
            triggers.append(trigger)
            event.triggers.append((trigger_type, trigger))
        elif quote:
            dropped.append((_NOT_IN_TEXT, quote))
        for attribute, values in domain.attributes.items():
            if (value := (mention.model_extra or {}).get(attribute)) in list(values):
                event.attributes.setdefault(attribute, str(value))
        slots, taken = domain.filler_labels(name), [trigger] if trigger else []
        # The longest go first, so that "bank" is not found in "the bank's clients" if it stands alone too.
        for filler in sorted(mention.fillers, key=lambda one: -len(one.text)):
            if filler.slot not in slots:
                dropped.append((_NOT_IN_DOMAIN, filler.text))
            elif tokens := finder.find(filler.text, sentence, trigger, taken):
                taken.append(tokens)
                event.fillers.append((*slots[filler.slot], tokens))
            elif filler.text.strip():
                dropped.append((_NOT_IN_TEXT, filler.text))
    kept = []
    for event in events.values():
        if event.triggers or (event.fillers and (event.main or not domain.events[event.type].triggers)):
            kept.append(event)
        else:
            words = passage.text.words
            dropped += [(_NO_TRIGGER, " ".join(words[first:last])) for *_, (first, last) in event.fillers]
    return Placed(passage, kept, [at for at in reply.main_sentences if at in passage.sentences], dropped)


def _joined(parts: Sequence[Placed]) -> Iterator[_Gathered]:
    """The events of all the parts, with the main one first and in one piece. The first part says its type."""
    events = [event for part in parts for event in part.events]
    main_type = next((event.type for event in events if event.main), None)
    if pieces := [event for event in events if event.main and event.type == main_type]:
        yield _Gathered(
            pieces[0].type,
            True,
            [trigger for piece in pieces for trigger in piece.triggers],
            [filler for piece in pieces for filler in piece.fillers],
            {name: value for piece in reversed(pieces) for name, value in piece.attributes.items()},
            {at for piece in pieces for at in piece.sentences}.union(*(one.main_sentences for one in parts)),
        )
    for event in events:
        if not (event.main and event.type == main_type):
            yield _Gathered(
                event.type, False, event.triggers, event.fillers, event.attributes, event.sentences
            )


def labelled_document(article: Article, id: str, parts: Sequence[Placed], domain: Domain) -> Document:
    """The article with the labels of its passages."""
    text, fields = parts[0].passage.text, article.model_dump(include=set(Article.model_fields))
    draft = Draft(id, id, article.text, EVENT_LAYERS, fields)
    segments: dict[int, Segment] = {}
    attributes_left_out = set()
    for event in _joined(parts):
        triggers = [draft.label("triggers", type, *text.offsets(*at)) for type, at in event.triggers]
        fillers = sorted(event.fillers, key=lambda filler: filler[2])
        slots = slots_of(
            (slot, draft.label("entities", type, *text.offsets(*at))) for slot, type, at in fillers
        )
        draft.events.append(
            Event(
                type=event.type,
                main=event.main,
                triggers=tuple(dict.fromkeys(triggers)),
                slots=slots,
                attributes=event.attributes,
            )
        )
        attributes_left_out |= domain.attributes.keys() - event.attributes.keys()
        segments = dict.fromkeys(event.sentences, "main" if event.main else "secondary") | segments
    draft.fields["unlabelled"] = sorted(attributes_left_out)
    if not domain.event_per_mention:
        spans = (text.offsets(sentence.start, sentence.stop) for sentence in text.sentences)
        draft.fields["sentences"] = [
            Sentence(start=start, end=end, segment=segments.get(at, "background"))
            for at, (start, end) in enumerate(spans)
        ]
    return draft.finish(Notices())
