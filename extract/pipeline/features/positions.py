"""Where a mention stands among the triggers of an article's events."""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import NamedTuple

from extract.pipeline.records.events import Proposal
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tagged import TaggedArticle

_FAR_IN_TOKENS = 400
_FAR_IN_SENTENCES = 20
_FIRST = attrgetter("first")


class Position(NamedTuple):
    """A mention's distances to its event's nearest trigger, and to the nearest trigger of any other event."""

    trigger: Mention | None
    follows_trigger: bool
    tokens: int
    sentences: int
    rival_tokens: int
    rival_sentences: int


def _around(triggers: Sequence[Mention], mention: Mention) -> Sequence[Mention]:
    """The two triggers before a mention and the two after it."""
    at = bisect_left(triggers, mention.first, key=_FIRST)
    return triggers[max(0, at - 2) : at + 2]


class TriggerIndex:
    """The triggers of an article in the order of the text, for finding those near a mention."""

    def __init__(self, tagged: TaggedArticle, events: Sequence[Proposal]) -> None:
        self._sentence_of = tagged.text.sentence_of
        self._of_event = {event: list(event.triggers) for event in events}
        self._of_all_events = sorted((t for event in events for t in event.triggers), key=_FIRST)
        self._tagged = [mention for mention in tagged.likely if mention.is_trigger]

    def preceding(self, mention: Mention) -> Mention | None:
        """The last tagged trigger before a mention, whether or not it was taken for an event's."""
        at = bisect_left(self._tagged, mention.first, key=_FIRST)
        return self._tagged[at - 1] if at else None

    def position(self, mention: Mention, event: Proposal) -> Position:
        """How a mention stands to one event's triggers and to those of its rivals."""
        trigger, tokens, sentences = self._nearest(mention, _around(self._of_event[event], mention))
        rivals = [t for t in _around(self._of_all_events, mention) if t not in event.triggers]
        _, rival_tokens, rival_sentences = self._nearest(mention, rivals)
        follows = trigger is not None and trigger.first < mention.first
        return Position(trigger, follows, tokens, sentences, rival_tokens, rival_sentences)

    def _nearest(self, mention: Mention, triggers: Sequence[Mention]) -> tuple[Mention | None, int, int]:
        if not triggers:
            return None, _FAR_IN_TOKENS, _FAR_IN_SENTENCES
        sentence_of = self._sentence_of
        nearest, own = min(triggers, key=mention.distance), sentence_of[mention.first]
        sentences = min([abs(sentence_of[trigger.first] - own) for trigger in triggers])
        return nearest, min(_FAR_IN_TOKENS, mention.distance(nearest)), sentences
