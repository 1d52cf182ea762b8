"""Dividing an event that has no triggers into several of its type, by where its fillers stand."""

from bisect import bisect_right
from collections.abc import Collection, Sequence
from dataclasses import replace

from extract.pipeline.analysis import Analysis
from extract.pipeline.filling.candidates import Candidate, Choice, Choices
from extract.pipeline.proposing.proposer import Proposal


def _parts(
    analysis: Analysis, event: Proposal, chosen: dict[str, Choice], distinctive: Collection[str]
) -> Choices:
    def sentences(value: Sequence[Candidate]) -> list[int]:
        return sorted(analysis.sentence(candidate.mention) for candidate in value)

    taken = [(slot, value) for slot, choice in chosen.items() for value in choice.values[: choice.taken]]
    openings = sorted({sentences(value)[0] for slot, value in taken if slot in distinctive})
    if len(openings) < 2:
        return {event: chosen}
    parts = [replace(event) for _ in openings]
    divided: Choices = {part: {} for part in parts}
    for slot, value in taken:
        named = sentences(value)[:1] if slot in distinctive else sentences(value)
        for part in {parts[bisect_right(openings[1:], sentence)] for sentence in named}:
            values = divided[part][slot].values if slot in divided[part] else []
            values.append([replace(candidate, event=part) for candidate in value])
            divided[part][slot] = Choice(values, len(values))
    return divided


def divide(
    analysis: Analysis, events: Sequence[Proposal], choices: Choices, distinctive: Collection[str]
) -> tuple[list[Proposal], Choices]:
    """Each sentence that brings a new filler of a `distinctive` slot, such as a victim, opens an event.

    Other fillers go to every event in whose stretch of the text they are named.
    """
    divided: Choices = {}
    for event in events:
        telling = () if event.triggers or event.main else distinctive
        divided |= _parts(analysis, event, choices.get(event, {}), telling)
    return list(divided), divided
