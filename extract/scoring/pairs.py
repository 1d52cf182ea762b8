"""The labels of the pair classifier."""

from collections import defaultdict
from collections.abc import Iterator

from extract.pipeline.filling.pairs import pairs_in
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tagged import TaggedArticle
from extract.scoring.gold import Gold, GoldEvent


def labelled_pairs(gold: Gold, tagged: TaggedArticle) -> Iterator[tuple[Mention, Mention, bool]]:
    """Each pair of tagged mentions in a sentence, and whether one labelled event holds both."""
    events_at: dict[int, set[GoldEvent]] = defaultdict(set)
    for event in gold.events:
        for mentions in event.triggers, *event.slots.values():
            for mention in mentions:
                events_at[mention.last].add(event)
    for sentence in range(len(tagged.text.sentences)):
        for first, second in pairs_in(tagged, sentence):
            yield first, second, not events_at[first.last].isdisjoint(events_at[second.last])
