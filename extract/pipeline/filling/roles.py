"""The cases that decide whether a mention fills a slot of an event."""

import math
from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from extract.pipeline.analysis import Analysis, bucket, log_odds
from extract.pipeline.learners import Cases, Floats, sigmoid
from extract.pipeline.proposing.proposer import Proposal
from extract.pipeline.segmenting import Shares
from extract.pipeline.tagging.inputs import shape
from extract.pipeline.tagging.mentions import Mention

_FAR = 400


@dataclass(frozen=True, slots=True)
class Role:
    event: Proposal
    slot: str
    mention: Mention


def possible_roles(analysis: Analysis, events: Sequence[Proposal], reach: int) -> Iterator[Role]:
    """A local event takes mentions at most `reach` sentences from a trigger of its own."""
    entities = [mention for mention in analysis.mentions if not mention.is_trigger]
    sentences = list(map(analysis.sentence, entities))
    for event in events:
        near: Iterable[int] = range(len(entities))
        if event.is_local:
            centres = set(map(analysis.sentence, event.triggers))
            spans = (
                range(bisect_left(sentences, c - reach), bisect_right(sentences, c + reach)) for c in centres
            )
            near = sorted({index for span in spans for index in span})
        for index in near:
            for slot in analysis.domain.slots_accepting.get((event.type, entities[index].type), ()):
                yield Role(event, slot, entities[index])


def _beside(triggers: Sequence[Mention], mention: Mention, skip: Proposal | None = None) -> list[Mention]:
    """The triggers next before and after a mention, nearest first."""
    at = bisect_left(triggers, mention.first, key=lambda trigger: trigger.first)
    near = [t for t in triggers[max(0, at - 2) : at + 2] if skip is None or t not in skip.triggers]
    return sorted(near, key=mention.distance)


class _Describer:
    """Features and measures of roles; what does not depend on the event is worked out once a mention."""

    def __init__(self, analysis: Analysis, segments: Sequence[Shares], events: Sequence[Proposal]) -> None:
        self.analysis, self.segments = analysis, segments
        self.own = {event: list(event.triggers) for event in events}
        self.triggers = sorted((t for event in events for t in event.triggers), key=lambda t: t.first)
        self.described: dict[Mention, list[str]] = {}
        self.order: dict[Mention, int] = {}
        seen: Counter[str] = Counter()
        for mention in analysis.mentions:
            self.order[mention] = seen[mention.type]
            seen[mention.type] += mention.probability > 0.5
        self.event_count = len(events)
        self.tagged = [mention for mention in analysis.likely if mention.is_trigger]

    def _leading(self, mention: Mention) -> Mention | None:
        """The last tagged trigger before a mention, whether or not it was taken for an event's."""
        at = bisect_left(self.tagged, mention.first, key=lambda trigger: trigger.first)
        return self.tagged[at - 1] if at else None

    def _clause_features(self, mention: Mention) -> list[str]:
        """How the sentence brings in that trigger: "weeks after a flood" turns to another event."""
        analysis, trigger = self.analysis, self._leading(mention)
        start = analysis.text.sentences[analysis.sentence(mention)].start
        if trigger is None or trigger.first < start:
            return ["no trigger before it in its sentence"]
        before = analysis.stems[max(start, trigger.first - 5) : trigger.first]
        earlier = self._leading(trigger)
        return [
            f"after the sentence's {'second' if earlier and earlier.first >= start else 'first'} trigger",
            *{f"its trigger comes after '{word}'": None for word in before},
        ]

    def _mention_features(self, mention: Mention) -> list[str]:
        if mention not in self.described:
            analysis, index = self.analysis, self.analysis.sentence(mention)
            words = analysis.text.words[mention.first : mention.last]
            self.described[mention] = [
                f"is a {mention.type}",
                f"is '{analysis.wording(mention)}'",
                f"looks like '{' '.join(map(shape, words[:4]))}'",
                *{f"holds '{word.lower()}'": None for word in words},
                f"in sentence {bucket(index)}",
                f"word {bucket(mention.first - analysis.text.sentences[index].start)} of its sentence",
                f"in a {self.segments[index].label} segment",
                f"is the {analysis.echoes.get(mention, 'doubtful one')}",
                f"in a sentence of {bucket(len(analysis.text.sentences[index]))} words",
                *(f"one sentence after one {fact}" for fact in (analysis.facts[index - 1] if index else ())),
                *analysis.surroundings(mention),
                *self._clause_features(mention),
            ]
        return self.described[mention]

    def describe(self, role: Role) -> tuple[list[str], list[float]]:
        analysis, event, mention = self.analysis, role.event, role.mention
        index = analysis.sentence(mention)
        own, rivals = _beside(self.own[event], mention), _beside(self.triggers, mention, event)
        gap, rival_gap = (min(_FAR, mention.distance(near[0])) if near else _FAR for near in (own, rivals))
        apart, rival_apart = (
            min((abs(analysis.sentence(t) - index) for t in near), default=20) for near in (own, rivals)
        )
        follows = bool(own) and own[0].first < mention.first
        side = "after" if follows else "before"
        normaliser = analysis.domain.slots[role.slot].normaliser
        size = analysis.size(mention, normaliser)
        features = [
            f"in a {event.type}",
            f"{bucket(gap)} words {side} the trigger",
            f"{bucket(apart)} sentences from the trigger, {bucket(rival_apart)} from another event's",
            f"another event's trigger is {'nearer' if rival_gap < gap else 'further'}",
            *self._mention_features(mention),
        ]
        if size is not None:
            features.append(f"{normaliser} of {bucket(size) if size >= 0 else 'less than 0'}")
        if own and not apart:
            between = analysis.stems[min(own[0].last, mention.last) : max(own[0].first, mention.first)]
            features.append(f"{side} the trigger '{analysis.stems[own[0].last - 1]}'")
            if gap < 4:
                features.append(f"'{' '.join(between)}' {side} the trigger")
            if gap < 14:
                features += {f"'{word}' on the way to the trigger": None for word in between}

        facets, cues = mention.facets, analysis.nearest_cues(mention)
        likeness = facets.get("main" if event.main else "other", 0)
        shares, leading = self.segments[index], self._leading(mention)
        led = leading.facets if leading else {}
        return features, [
            log_odds(mention.probability),
            log_odds(facets.get(f"slot={role.slot}", 0)),
            log_odds(facets.get(f"event={event.type}", 0)),
            log_odds(likeness),
            log_odds(mention.probability * likeness * facets.get(f"slot={role.slot}", 0)),
            facets.get("segment=main" if event.main else "segment=secondary", 0),
            facets.get("segment=secondary" if event.main else "segment=main", 0),
            led.get("main" if event.main else "other", 0.5),
            led.get("other" if event.main else "main", 0),
            leading is not None and analysis.sentence(leading) == index,
            mention.by_pattern,
            event.main,
            log_odds(event.confidence),
            event.triggers[own[0]] if own else 0,
            math.log1p(gap),
            math.log1p(rival_gap),
            math.log1p(rival_gap) - math.log1p(gap),
            min(apart, 10),
            min(rival_apart, 10),
            follows,
            shares.main if event.main else shares.secondary,
            shares.secondary if event.main else shares.main,
            math.log1p(index),
            min(self.order[mention], 8),
            min(mention.last - mention.first, 8),
            min(self.event_count, 6),
            size is not None,
            self.segments[index - 1].secondary if index else 0,
            math.log1p(len(analysis.text.sentences[index])),
            *(
                min(cues.get((group, later), 25), 25)
                for group in analysis.domain.cues
                for later in (False, True)
            ),
            math.asinh(size or 0),
        ]


def _groups(keys: Iterable[Hashable]) -> NDArray[np.intp]:
    numbers: dict[Hashable, int] = {}
    return np.array([numbers.setdefault(key, len(numbers)) for key in keys])


def _total(groups: NDArray[np.intp], values: Floats) -> Floats:
    return np.bincount(groups, values)[groups].astype(np.float64)


def _best(groups: NDArray[np.intp], values: Floats) -> Floats:
    best = np.zeros(len(values))
    np.maximum.at(best, groups, values)
    return best[groups]


def _best_rival(groups: NDArray[np.intp], teams: NDArray[np.intp], values: Floats) -> Floats:
    """The best value in each row's group outside its own team; teams lie within groups."""
    best = _best(groups, values)
    leads = _best(teams, values) == best
    return np.where(leads, _best(groups, np.where(leads, 0, values)), best)


def role_cases(
    analysis: Analysis, segments: Sequence[Shares], events: Sequence[Proposal], roles: Sequence[Role]
) -> Cases:
    """Three first opinions a role: it fills this slot of some event; it belongs to this event; both."""
    describer = _Describer(analysis, segments, events)
    described = list(map(describer.describe, roles))
    slots = analysis.domain.slots
    kinds = ["main" if role.event.main else "other" for role in roles]
    keys = [(r.slot, f"{kind} event", f"{r.slot} of {kind}") for r, kind in zip(roles, kinds, strict=True)]

    def measure(opinions: Floats) -> Floats:
        fixed = np.array([measures for _, measures in described], dtype=np.float64)
        identities = [analysis.identity(r.mention, slots[r.slot].normaliser) for r in roles]
        slot = _groups((r.event, r.slot) for r in roles)
        value = _groups((r.event, r.slot, identity) for r, identity in zip(roles, identities, strict=True))
        anywhere = _groups((r.slot, identity) for r, identity in zip(roles, identities, strict=True))
        mention = _groups((r.mention.first, r.mention.last) for r in roles)
        attachment = _groups((r.mention.first, r.mention.last, r.event) for r in roles)
        sentence = _groups((r.event, analysis.sentence(r.mention)) for r in roles)
        ending = _groups((r.event, r.mention.last) for r in roles)
        opening = _groups((r.event, r.mention.first) for r in roles)
        alone = np.arange(len(roles))
        tagged, belongs = sigmoid(fixed[:, 0]), sigmoid(opinions[:, 1])
        chance = sigmoid((opinions[:, 2] + fixed[:, 4]) / 2)
        beside = _total(sentence, tagged) - tagged
        size = np.where(chance > 0.3, fixed[:, -1], 0)
        compared = [
            chance,
            _best(value, chance),
            np.log1p(_total(value, chance) - chance),
            _best(value, tagged),
            np.log(_total(value, np.ones(len(roles)))),
            _best_rival(slot, value, chance),
            _best(value, chance) - _best_rival(slot, value, chance),
            _total(value, chance) / _total(slot, chance + 1e-6),
            _best_rival(mention, attachment, belongs),
            _best_rival(anywhere, value, chance),
            _best_rival(ending, alone, chance),
            _best_rival(opening, alone, chance),
            (_total(sentence, tagged * belongs) - tagged * belongs + 0.25) / (beside + 0.5),
            np.log1p(_total(sentence, chance) - chance),
            np.clip(fixed[:, -1] - _best(slot, size), -5, 5),
        ]
        names = list(slots)
        which = np.eye(len(names))[[names.index(role.slot) for role in roles]]
        return np.hstack([opinions, fixed, np.column_stack(compared), which])

    return Cases(list(keys), [features for features, _ in described], measure)
