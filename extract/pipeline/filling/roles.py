"""Which mentions are considered for which slots of which events."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from extract.pipeline.records.events import Proposal, Role
from extract.pipeline.records.tagged import TaggedArticle

# In a table of events, a mention is within reach of hundreds. It belongs to one that stands close by.
_MOST_TRIGGERS_BETWEEN = 8


def possible_roles(tagged: TaggedArticle, events: Sequence[Proposal], reach: int) -> Iterator[Role]:
    """Every mention for every slot that accepts it.

    A local event takes only mentions at most `reach` sentences from a trigger of its own, and not beyond
    the triggers of many other local events.
    """
    entities = [mention for mention in tagged.mentions if not mention.is_trigger]
    starts = [mention.first for mention in entities]
    sentences = tagged.text.sentences
    local = sorted(trigger.first for event in events if event.is_local for trigger in event.triggers)

    def within_reach(token: int) -> range:
        """The entities that the trigger at a token reaches, by their positions in `entities`."""
        sentence, at = tagged.text.sentence_of[token], bisect_left(local, token)
        first = sentences[max(0, sentence - reach)].start
        last = sentences[min(len(sentences) - 1, sentence + reach)].stop - 1
        if (before := at - _MOST_TRIGGERS_BETWEEN - 1) >= 0:
            first = max(first, local[before])
        if (after := at + _MOST_TRIGGERS_BETWEEN + 1) < len(local):
            last = min(last, local[after])
        return range(bisect_left(starts, first), bisect_right(starts, last))

    for event in events:
        near: Iterable[int] = range(len(entities))
        if event.is_local:
            near = sorted({index for trigger in event.triggers for index in within_reach(trigger.first)})
        for index in near:
            for slot in tagged.domain.slots_accepting.get((event.type, entities[index].type), ()):
                yield Role(event, slot, entities[index])
