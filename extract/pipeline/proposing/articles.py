"""The cases that decide whether an article as a whole reports an event of some type."""

from collections.abc import Sequence

import numpy as np

from extract.pipeline.analysis import Analysis, bucket, log_odds
from extract.pipeline.learners import Cases, Floats
from extract.pipeline.segmenting import Shares
from extract.pipeline.tagging.mentions import Mention

_LEAD_WORDS = 60
_FIRST_MENTIONS = 4


def _features(analysis: Analysis, event_type: str, triggers: Sequence[Mention]) -> list[str]:
    features = [f"leads with '{stem}'" for stem in analysis.stems[:_LEAD_WORDS]]
    features += (f"leads with a word for {group}" for cues in analysis.cue_words[:3] for _, group in cues)
    if analysis.domain.events[event_type].triggers:
        features.append(f"{bucket(len(triggers))} triggers")
        for trigger in triggers[:_FIRST_MENTIONS]:
            features += f"is '{analysis.wording(trigger)}'", *analysis.surroundings(trigger)
    else:
        features += (f"says '{word[:7]}'" for word in analysis.text.lower if len(word) > 3)
    return list(dict.fromkeys(features))


def _largest(values: Sequence[float], count: int) -> list[float]:
    return [*sorted(values, reverse=True), *[0.0] * count][:count]


def article_cases(
    analysis: Analysis, segments: Sequence[Shares], types: Sequence[str], as_main: dict[Mention, float]
) -> Cases:
    """One case for each of `types`. `as_main` gives each trigger's chance of naming the main event."""
    domain = analysis.domain
    features, fixed = [], []
    for event_type in types:
        triggers = [trigger for trigger in as_main if domain.event_of_trigger[trigger.type] == event_type]
        features.append(_features(analysis, event_type, triggers))
        support: dict[str, float] = {}
        for mention in analysis.mentions:
            if (event_type, mention.type) in domain.slots_accepting:
                belief = mention.probability * mention.facets.get(f"event={event_type}", 0)
                support[mention.type] = max(support.get(mention.type, 0), belief)
        chances = [as_main[trigger] for trigger in triggers]
        fixed.append(
            [
                *map(log_odds, _largest(chances, 3)),
                log_odds(chances[0]) if chances else -6,
                np.log1p(sum(chances)),
                np.log1p(triggers[0].first) if triggers else 8,
                *map(log_odds, _largest(list(support.values()), 4)),
                sum(support.values()),
                segments[0].main,
                np.log1p(len(analysis.text.words)),
            ]
        )

    def measure(opinions: Floats) -> Floats:
        own = np.hstack([opinions, np.array(fixed)])
        behind_best = own[:, [0, 1, 7, 11]] - own[:, [0, 1, 7, 11]].max(axis=0)
        return np.hstack([own, behind_best, np.eye(len(types))])

    return Cases([(event_type,) for event_type in types], features, measure)
