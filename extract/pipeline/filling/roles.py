"""Which mentions are considered for which slots of which events."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Iterator, Sequence

from extract.pipeline.records.events import Proposal, Role
from extract.pipeline.records.tagged import TaggedArticle

# An article with this many triggers of local events is a list or a table. There a mention can be within
# reach of hundreds of events, though it belongs to one that stands next to it.
_TRIGGERS_OF_A_LIST = 50
_NEIGHBOURS_IN_A_LIST = 2


def possible_roles(tagged: TaggedArticle, events: Sequence[Proposal], reach: int) -> Iterator[Role]:
    """Every mention for every slot that accepts it.

    A local event takes only mentions at most `reach` sentences from a trigger of its own. In a list of
    events, it takes none beyond the second trigger on either side.
    """
    entities = [mention for mention in tagged.mentions if not mention.is_trigger]
    starts = [mention.first for mention in entities]
    sentences = tagged.text.sentences
    local = sorted(trigger.first for event in events if event.is_local for trigger in event.triggers)
    neighbours = _NEIGHBOURS_IN_A_LIST if len(local) > _TRIGGERS_OF_A_LIST else len(local)

    def within_reach(token: int) -> range:
        """The entities that the trigger at a token reaches, by their positions in `entities`."""
        sentence, at = tagged.text.sentence_of[token], bisect_left(local, token)
        first = sentences[max(0, sentence - reach)].start
        last = sentences[min(len(sentences) - 1, sentence + reach)].stop - 1
        if at >= neighbours:
            first = max(first, local[at - neighbours])
        if at + neighbours < len(local):
            last = min(last, local[at + neighbours])
        return range(bisect_left(starts, first), bisect_right(starts, last))

    for event in events:
        near: Iterable[int] = range(len(entities))
        if event.is_local:
            near = sorted({index for trigger in event.triggers for index in within_reach(trigger.first)})
        for index in near:
            for slot in tagged.domain.slots_accepting.get((event.type, entities[index].type), ()):
                yield Role(event, slot, entities[index])
