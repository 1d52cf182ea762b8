"""The features that decide whether a mention fills a slot of an event."""

import sys
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

import numpy as np

from extract.pipeline.classifiers import Floats, Measures
from extract.pipeline.features.article import SIDES, ArticleFeatures
from extract.pipeline.features.positions import TriggerIndex
from extract.pipeline.features.rivals import rival_measures
from extract.pipeline.features.role_words import mention_words, path_words, position_words, size_words
from extract.pipeline.features.scales import column, log_odds
from extract.pipeline.records.events import Proposal, Role
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.segments import SegmentProbabilities
from extract.pipeline.records.tagged import TaggedArticle

_FAR_FROM_CUE = 25  # tokens
_REMEMBERED_MENTIONS = 4000


class RoleInstances:
    """One instance for each role.

    Three word models score it: whether the mention fills this slot of some event, whether it belongs to this
    event, and whether both hold.
    """

    def __init__(
        self,
        article: ArticleFeatures,
        segments: Sequence[SegmentProbabilities],
        events: Sequence[Proposal],
        roles: Sequence[Role],
    ) -> None:
        self.article, self.segments, self.events, self.roles = article, segments, events, roles
        tagged = article.tagged
        self._triggers = TriggerIndex(tagged, events)
        self._positions = [self._triggers.position(role.mention, role.event) for role in roles]
        self._sizes = [tagged.values.size(r.mention, tagged.domain.slots[r.slot].kind) for r in roles]
        self.questions = (
            [role.slot for role in roles],
            ["main event" if role.event.main else "other event" for role in roles],
            [sys.intern(f"{role.slot} of {'main' if role.event.main else 'other'}") for role in roles],
        )

    def word_features(self) -> Iterator[Sequence[str]]:
        article, slots = self.article, self.article.tagged.domain.slots
        of_mention = lru_cache(_REMEMBERED_MENTIONS)(
            partial(mention_words, article, self.segments, self._triggers)
        )
        for role, position, size in zip(self.roles, self._positions, self._sizes, strict=True):
            yield (
                position_words(role, position)
                + of_mention(role.mention)
                + size_words(slots[role.slot].normaliser, size)
                + path_words(article, role.mention, position)
            )

    def measures(self, word_scores: Sequence[Floats]) -> Measures:
        fills_slot, belongs_to_event, both = word_scores
        tagged = self.article.tagged
        own = {
            "words_fills_slot": fills_slot,
            "words_belongs_to_event": belongs_to_event,
            "words_fills_slot_of_event": both,
            **self._own_measures(),
        }
        slots = np.array([role.slot for role in self.roles], dtype=object)
        which_slot = {f"is_slot: {slot}": slots == slot for slot in tagged.domain.slots}
        return {**own, **rival_measures(tagged, self.roles, own), **which_slot}

    def _own_measures(self) -> Measures:
        """The measures of each role by itself. A "tagged" one is the tagger's opinion.

        The "own" segment or kind of event is the main one for the main event, and the secondary or other one
        for the rest. The "opposite" is the reverse.
        """
        tagged, roles, positions, segments = self.article.tagged, self.roles, self._positions, self.segments
        numbers: dict[Mention, int] = {}
        mention_of_role = np.fromiter((numbers.setdefault(r.mention, len(numbers)) for r in roles), np.intp)
        is_main = column(role.event.main for role in roles)

        def by_mention(measure: Callable[[Mention], float]) -> Floats:
            return column(map(measure, numbers))[mention_of_role]

        def by_kind_of_event(measure: Callable[[Mention, bool], float]) -> Floats:
            return np.where(
                is_main, by_mention(lambda m: measure(m, True)), by_mention(lambda m: measure(m, False))
            )

        def cue_distance(group: str, later: bool) -> Floats:
            return by_mention(lambda m: cues[m].get((group, later), _FAR_FROM_CUE)).clip(max=_FAR_FROM_CUE)

        def trigger_belief(mention: Mention, main: bool, without: float) -> float:
            trigger = preceding[mention]
            return trigger.beliefs.in_event(main) if trigger else without

        sentence = tagged.sentence
        cues = {mention: self.article.nearest_cues(mention) for mention in numbers}
        preceding = {mention: self._triggers.preceding(mention) for mention in numbers}
        slots, matches = tagged.domain.slots, Counter(m.type for m in tagged.mentions if m.by_pattern)
        matched = {(m.first, m.last) for m in tagged.mentions if m.by_pattern}
        on_token: dict[int, float] = defaultdict(float)
        for mention in tagged.mentions:
            on_token[mention.first] += mention.probability
        earlier = _earlier_of_its_type(tagged.mentions)
        probability = by_mention(lambda m: m.probability)
        in_slot = column(role.mention.beliefs.slots[role.slot] for role in roles)
        in_event = by_kind_of_event(lambda m, main: m.beliefs.in_event(main))
        distance = np.log1p(column(position.tokens for position in positions))
        rival_distance = np.log1p(column(position.rival_tokens for position in positions))
        own_triggers = zip(roles, (position.trigger for position in positions), strict=True)
        return {
            "tagged": log_odds(probability),
            "tagged_in_slot": log_odds(in_slot),
            "tagged_in_event_type": log_odds(
                column(r.mention.beliefs.event_types[r.event.type] for r in roles)
            ),
            "tagged_in_own_kind_of_event": log_odds(in_event),
            "tagged_in_role": log_odds(probability * in_event * in_slot),
            "tagged_in_own_segment": by_kind_of_event(lambda m, main: m.beliefs.segment.of_event(main)),
            "tagged_in_opposite_segment": by_kind_of_event(
                lambda m, main: m.beliefs.segment.of_event(not main)
            ),
            "preceding_trigger_of_own_kind": by_kind_of_event(lambda m, main: trigger_belief(m, main, 0.5)),
            "preceding_trigger_of_opposite_kind": by_kind_of_event(
                lambda m, main: trigger_belief(m, not main, 0)
            ),
            "preceding_trigger_in_sentence": by_mention(lambda m: _in_one_sentence(tagged, m, preceding[m])),
            "value_is_known": column(
                (kind := slots[r.slot].kind).is_scalar and tagged.values.read(r.mention, kind).is_known
                for r in roles
            ),
            "matches_only_other_type": by_mention(
                lambda m: not m.by_pattern and (m.first, m.last) in matched
            ),
            "matches_of_its_type": by_mention(lambda m: min(matches[m.type], 6)),
            "tagged_as_anything": by_mention(lambda m: on_token[m.first]),
            "article_length": by_mention(lambda _: np.log1p(len(tagged.text.words))),
            "in_lead": by_mention(lambda m: m.last <= tagged.tags.lead),
            "matches_pattern": by_mention(lambda m: m.by_pattern),
            "event_is_main": is_main,
            "event_confidence": log_odds(column(role.event.confidence for role in roles)),
            "trigger_confidence": column(r.event.triggers[t] if t else 0 for r, t in own_triggers),
            "tokens_to_trigger": distance,
            "tokens_to_rival_trigger": rival_distance,
            "rival_trigger_is_further": rival_distance - distance,
            "sentences_to_trigger": column(position.sentences for position in positions).clip(max=10),
            "sentences_to_rival_trigger": column(position.rival_sentences for position in positions).clip(
                max=10
            ),
            "follows_trigger": column(position.follows_trigger for position in positions),
            "in_own_segment": by_kind_of_event(lambda m, main: segments[sentence(m)].of_event(main)),
            "in_opposite_segment": by_kind_of_event(lambda m, main: segments[sentence(m)].of_event(not main)),
            "sentence_number": np.log1p(by_mention(sentence)),
            "earlier_of_its_type": by_mention(lambda m: min(earlier[m], 8)),
            "length": by_mention(lambda m: min(m.last - m.first, 8)),
            "events_in_article": by_mention(lambda _: min(len(self.events), 6)),
            "has_size": column(size is not None for size in self._sizes),
            "after_secondary_segment": by_mention(
                lambda m: sentence(m) and segments[sentence(m) - 1].secondary
            ),
            "sentence_length": np.log1p(by_mention(lambda m: len(tagged.text.sentences[sentence(m)]))),
            **{
                f"tokens_{SIDES[later]}_cue: {group}": cue_distance(group, later)
                for group in sorted(tagged.domain.cues)
                for later in (False, True)
            },
            "size": np.arcsinh(column(size or 0 for size in self._sizes)),
        }


def _earlier_of_its_type(mentions: Sequence[Mention]) -> dict[Mention, int]:
    """How many probable mentions of the same type come before each one."""
    seen: Counter[str] = Counter()
    earlier = {}
    for mention in mentions:
        earlier[mention] = seen[mention.type]
        seen[mention.type] += mention.probability > 0.5
    return earlier


def _in_one_sentence(tagged: TaggedArticle, mention: Mention, other: Mention | None) -> bool:
    return other is not None and tagged.sentence(other) == tagged.sentence(mention)
