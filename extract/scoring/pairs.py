"""The labels of the pair classifier."""

from collections import defaultdict
from collections.abc import Iterator

from extract.pipeline.analysis import Analysis
from extract.pipeline.filling.pairs import pairs_in
from extract.pipeline.tagging.mentions import Mention
from extract.scoring.gold import Gold, GoldEvent


def labelled_pairs(gold: Gold, analysis: Analysis) -> Iterator[tuple[Mention, Mention, bool]]:
    """Each pair of tagged mentions in a sentence, and whether one labelled event holds both."""
    events_at: dict[int, set[GoldEvent]] = defaultdict(set)
    for event in gold.events:
        for mentions in event.triggers, *event.slots.values():
            for mention in mentions:
                events_at[mention.last].add(event)
    for sentence in range(len(analysis.text.sentences)):
        for first, second in pairs_in(analysis, sentence):
            yield first, second, not events_at[first.last].isdisjoint(events_at[second.last])
