"""Dividing an event that has no triggers into several of its type, by where its fillers stand."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import replace

from extract.pipeline.records.events import Candidate, Choice, Choices, Proposal
from extract.pipeline.records.tagged import TaggedArticle

# A value that every part names is copied into each, so the copies must not grow with the article.
_MOST_MENTIONS = 50


def _parts(
    tagged: TaggedArticle, event: Proposal, chosen: dict[str, Choice], distinctive: Collection[str]
) -> Choices:
    def sentences(value: Sequence[Candidate]) -> list[int]:
        return sorted(tagged.sentence(candidate.mention) for candidate in value)

    taken = [(slot, value) for slot, choice in chosen.items() for value in choice.values[: choice.taken]]
    openings = sorted({sentences(value)[0] for slot, value in taken if slot in distinctive})
    if len(openings) < 2:
        return {event: chosen}
    parts = [replace(event) for _ in openings]
    divided: Choices = {part: {} for part in parts}
    for slot, value in taken:
        named = sentences(value)[:1] if slot in distinctive else sentences(value)
        for part in {parts[bisect_right(openings, sentence, lo=1) - 1] for sentence in named}:
            values = divided[part][slot].values if slot in divided[part] else []
            values.append([replace(candidate, event=part) for candidate in value[:_MOST_MENTIONS]])
            divided[part][slot] = Choice(values, len(values))
    return divided


def divide(
    tagged: TaggedArticle, events: Sequence[Proposal], choices: Choices, distinctive: Collection[str]
) -> tuple[list[Proposal], Choices]:
    """The events and their choices, after dividing.

    Each sentence that brings a new filler of a `distinctive` slot, such as a victim, opens an event. Other
    fillers go to every event in whose stretch of the text they are named.
    """
    divided: Choices = {}
    for event in events:
        telling = () if event.triggers or event.main else distinctive
        divided |= _parts(tagged, event, choices.get(event, {}), telling)
    return list(divided), divided
