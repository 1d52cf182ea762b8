"""Sharing out mentions among tiers of tags, since one row of BIO tags cannot hold two that overlap.

Types whose mentions often overlap, such as a drug and the treatment that it is part of, go to different
tiers. So a type is found in the same tier whether or not it is nested, which is easier to learn than a
tier for each depth. Only a type that nests in itself is in several. A corpus with no nesting has one tier.
"""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import takewhile

from extract.pipeline.records.mentions import Mention
from extract.pipeline.tagging.inputs import MentionType, Tiers
from extract.scoring.gold import Gold

# An overlap that is rarer than this is more likely a slip of the labeller's, and too rare to learn.
_FEWEST_OVERLAPS = 3
_LEAST_SHARE = 0.02  # of the type's mentions
_MOST_TIERS = 6


def _type(mention: Mention) -> MentionType:
    return mention.type, mention.is_trigger


def overlapping(mentions: Sequence[Mention]) -> Iterator[tuple[Mention, Mention]]:
    """Each two mentions that overlap. They must be given in the order of the text."""
    for at, mention in enumerate(mentions):
        later = (mentions[index] for index in range(at + 1, len(mentions)))
        yield from ((mention, other) for other in takewhile(mention.overlaps, later))


def is_common(overlaps: int, mentions: int) -> bool:
    """Whether so many overlaps among so many mentions are a habit of the corpus."""
    return overlaps >= max(_FEWEST_OVERLAPS, _LEAST_SHARE * mentions)


def _distinct_mentions(gold: Gold) -> list[Mention]:
    """The mentions, most important first: triggers, then fillers, then the longer.

    Where two that overlap name one entity, as "bomb" and "car bomb" may, the shorter is left out.
    """
    wordings_of_another = {
        min(pair, key=lambda mention: mention.last - mention.first)
        for pair in overlapping(gold.mentions)
        if _type(pair[0]) == _type(pair[1]) and gold.corefer(*pair)
    }
    fillers = {filler for event in gold.events for fillers in event.slots.values() for filler in fillers}
    distinct = (mention for mention in gold.mentions if mention not in wordings_of_another)
    return sorted(distinct, key=lambda m: (not m.is_trigger, m not in fillers, m.first - m.last))


def place_in_tiers(gold: Gold, tiers: Tiers) -> dict[Mention, int]:
    """The tier of each mention that has room in one. With no `tiers`, all types share a single one."""
    taken: set[tuple[int, int]] = set()
    placed = {}
    for mention in _distinct_mentions(gold):
        for tier in [at for at, types in enumerate(tiers) if _type(mention) in types] or [0]:
            if taken.isdisjoint(tokens := [(tier, token) for token in range(mention.first, mention.last)]):
                taken.update(tokens)
                placed[mention] = tier
                break
    return placed


def without_room(golds: Sequence[Gold], tiers: Tiers) -> Counter[MentionType]:
    """How many mentions of each type find no room in these tiers."""
    return Counter(
        _type(mention)
        for gold in golds
        for mention in set(_distinct_mentions(gold)).difference(place_in_tiers(gold, tiers))
    )


def plan_tiers(golds: Sequence[Gold]) -> Tiers:
    """The types of each tier, or no tiers if the corpus needs only one."""
    sizes = Counter(_type(mention) for gold in golds for mention in gold.mentions)
    overlaps = Counter(frozenset(map(_type, pair)) for gold in golds for pair in overlapping(gold.mentions))

    def clash(one: MentionType, other: MentionType) -> bool:
        return is_common(overlaps[frozenset((one, other))], min(sizes[one], sizes[other]))

    tiers: list[tuple[MentionType, ...]] = []
    waiting = sorted(sizes, key=lambda kind: (-sizes[kind], kind))
    while waiting and len(tiers) < _MOST_TIERS:
        tier: list[MentionType] = []
        for kind in waiting:
            if not any(clash(kind, other) for other in tier):
                tier.append(kind)
        tiers.append(tuple(tier))
        waiting = [kind for kind in waiting if kind not in tier]
        if not waiting:
            crowded = without_room(golds, tuple(tiers))
            waiting = [kind for kind in sorted(crowded) if is_common(crowded[kind], sizes[kind])]
    return tuple(tiers) if len(tiers) > 1 else ()
