"""Chosen mentions as templates: quoted from the original text, with normalised values."""

from collections.abc import Sequence
from dataclasses import replace

from extract.pipeline.analysis import Analysis
from extract.pipeline.filling.candidates import Candidate, Choice, Choices
from extract.pipeline.proposing.proposer import Proposal
from extract.pipeline.tagging.mentions import Mention
from extract.templates import Filler, Quote, Template
from extract.values import Context, normalise

_ALTERNATIVES = 3
_LEAST_ALTERNATIVE = 0.15
_LEAST_REPEAT = 0.5
_READ_REPEATS = 4


def quote(analysis: Analysis, mention: Mention, confidence: float) -> Quote:
    start, end = analysis.text.offsets(mention.first, mention.last)
    return Quote(analysis.article.text[start:end], start, end, round(confidence, 3), type=mention.type)


def _filler(analysis: Analysis, mentions: Sequence[Candidate], context: Context) -> Filler:
    """Of the sure mentions of one value, the one that says most is quoted: a headline drops "at least"."""
    sure = [mentions[0], *(other for other in mentions[1:] if other.score >= _LEAST_REPEAT)]
    normaliser = analysis.domain.slots[sure[0].slot].normaliser
    readings = [normalise(normaliser, *analysis.span(c.mention), context) for c in sure[:_READ_REPEATS]]
    at = max(range(len(readings)), key=lambda index: len(readings[index].details))
    said = quote(analysis, sure[at].mention, sure[0].score)
    repeats = tuple(quote(analysis, other.mention, other.score) for other in sure if other is not sure[at])
    value, details = readings[at].value, readings[at].details
    return Filler(said.text, said.start, said.end, said.confidence, value, details, repeats, type=said.type)


def _fillers(analysis: Analysis, slot: str, choice: Choice, context: Context) -> tuple[Filler, ...]:
    taken = tuple(_filler(analysis, mentions, context) for mentions in choice.values[: choice.taken])
    if analysis.domain.slots[slot].several:
        return taken
    rivals = (
        mentions for mentions in choice.values[1:][:_ALTERNATIVES] if mentions[0].score >= _LEAST_ALTERNATIVE
    )
    return (replace(taken[0], alternatives=tuple(_filler(analysis, rival, context) for rival in rivals)),)


def _event_context(analysis: Analysis, filled: dict[str, Choice]) -> Context:
    """An event's own places choose among namesakes, and its day settles the instant of its time."""
    slots = analysis.domain.slots
    best = [
        (slots[s].normaliser, values[0].mention) for s, c in filled.items() for values in c.values[: c.taken]
    ]
    places = [analysis.span(mention) for normaliser, mention in best if normaliser == "place"]
    days = [analysis.read(mention, "date").value for normaliser, mention in best if normaliser == "date"]
    day = days[0] if days and isinstance(days[0], str) else None
    return replace(analysis.context, places=list(dict.fromkeys([*places, *analysis.context.places])), day=day)


def fill_templates(
    analysis: Analysis, events: Sequence[Proposal], choices: Choices
) -> dict[Proposal, Template]:
    """Beside a main event, another one that fills no slot is a passing mention, and is left out."""
    templates = {}
    for event in events:
        chosen = choices.get(event, {})
        filled = {
            s: chosen[s] for s in analysis.domain.events[event.type].slots if s in chosen and chosen[s].taken
        }
        if filled or event.main or not events[0].main:
            context = _event_context(analysis, filled)
            triggers = sorted(event.triggers.items(), key=lambda pair: -pair[1])
            templates[event] = Template(
                event.type,
                event.main,
                round(event.confidence, 3),
                tuple(quote(analysis, *trigger) for trigger in triggers),
                {slot: _fillers(analysis, slot, choice, context) for slot, choice in filled.items()},
                event.attributes,
            )
    return templates
