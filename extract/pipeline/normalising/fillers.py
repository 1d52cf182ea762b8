"""Chosen mentions as templates: quoted from the original text, with normalised values."""

from collections.abc import Sequence
from dataclasses import replace

from extract.pipeline.records.events import Candidate, Choice, Choices, Proposal
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tagged import TaggedArticle
from extract.templates import Filler, Quote, Template
from extract.values import Context, Date, Place

_ALTERNATIVES = 3
_LEAST_ALTERNATIVE = 0.15
_LEAST_REPEAT = 0.5
_READ_REPEATS = 4


def quote(tagged: TaggedArticle, mention: Mention, confidence: float) -> Quote:
    """A mention as it stands in the article's own text or title."""
    start, end = tagged.text.offsets(mention.first, mention.last)
    words, confidence, shift = tagged.article.text[start:end], round(confidence, 3), tagged.text_start
    if start < shift:
        return Quote(words, start, end, confidence, type=mention.type, field="title")
    return Quote(words, start - shift, end - shift, confidence, type=mention.type)


def _filler(tagged: TaggedArticle, mentions: Sequence[Candidate], context: Context) -> Filler:
    """One value's filler. The sure mention that says most is quoted: a headline drops qualifiers."""
    sure = [mentions[0], *(other for other in mentions[1:] if other.score >= _LEAST_REPEAT)]
    kind = tagged.domain.slots[sure[0].slot].kind
    wholes = [tagged.values.whole(candidate.mention, kind) for candidate in sure[:_READ_REPEATS]]
    values = [kind.read(*whole.span(tagged.text), context) for whole in wholes]
    at = max(range(len(values)), key=lambda index: len(values[index].details))
    said = quote(tagged, wholes[at], sure[0].score)
    others = (other for other in sure if not other.mention.overlaps(wholes[at]))
    repeats = tuple(quote(tagged, other.mention, other.score) for other in others)
    return Filler.of(said, values[at], repeats)


def _fillers(tagged: TaggedArticle, slot: str, choice: Choice, context: Context) -> tuple[Filler, ...]:
    taken = tuple(_filler(tagged, mentions, context) for mentions in choice.values[: choice.taken])
    if tagged.domain.slots[slot].several:
        # Two parts of one name grow into the same filler.
        distinct: dict[tuple[str, int, int], Filler] = {}
        for filler, mentions in zip(taken, choice.values, strict=False):
            distinct.setdefault((filler.field, filler.start, mentions[0].mention.tier), filler)
        return tuple(distinct.values())
    rivals = (
        mentions for mentions in choice.values[1:][:_ALTERNATIVES] if mentions[0].score >= _LEAST_ALTERNATIVE
    )
    return (replace(taken[0], alternatives=tuple(_filler(tagged, rival, context) for rival in rivals)),)


def _event_context(tagged: TaggedArticle, filled: dict[str, Choice]) -> Context:
    """An event's own places choose among namesakes, and its day settles the instant of its time."""
    slots = tagged.domain.slots
    best = [
        (slots[s].kind, tagged.values.whole(values[0].mention, slots[s].kind))
        for s, c in filled.items()
        for values in c.values[: c.taken]
    ]
    places = [mention.span(tagged.text) for kind, mention in best if issubclass(kind, Place)]
    dates = (tagged.values.read(mention, kind) for kind, mention in best if issubclass(kind, Date))
    day = next(dates, Date()).value
    context = tagged.values.context
    return replace(context, places=list(dict.fromkeys([*places, *context.places])), day=day)


def fill_templates(
    tagged: TaggedArticle, events: Sequence[Proposal], choices: Choices
) -> dict[Proposal, Template]:
    """The template of each event.

    Beside a main event, another one that fills no slot is a passing mention, and is left out.
    """
    templates = {}
    for event in events:
        chosen = choices.get(event, {})
        filled = {
            s: chosen[s] for s in tagged.domain.events[event.type].slots if s in chosen and chosen[s].taken
        }
        if filled or event.main or not events[0].main:
            context = _event_context(tagged, filled)
            triggers = sorted(event.triggers.items(), key=lambda pair: -pair[1])
            templates[event] = Template(
                event.type,
                event.main,
                round(event.confidence, 3),
                tuple(quote(tagged, *trigger) for trigger in triggers),
                {slot: _fillers(tagged, slot, choice, context) for slot, choice in filled.items()},
                event.attributes,
            )
    return templates
