"""The features that decide an attribute of an article's main event, such as whether it is recent."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from extract.pipeline.classifiers import Floats, Measures
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.features.scales import column, log_odds
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.tagged import TaggedArticle
from extract.values import Date

_LEAD_WORDS = 60
_FIRST_TRIGGERS = 3
_AGES = {"days": (0, 8), "weeks": (8, 31), "months": (31, 300), "years": (300, np.inf)}  # in days
_NEAR_TRIGGER = 8  # tokens


def date_measures(tagged: TaggedArticle, triggers: Sequence[Mention]) -> dict[str, float]:
    """For each band of ages, how sure the tagger is of a date that old, and where such dates stand."""
    dates = [m for m in tagged.mentions if m.type in tagged.domain.date_types]
    ages = [tagged.values.size(date, Date) for date in dates]
    measures: dict[str, float] = {}
    for band, (least, most) in _AGES.items():
        own = [d for d, age in zip(dates, ages, strict=True) if age is not None and least <= age < most]
        of_event = (date.probability * date.beliefs.in_main_event for date in own)
        distances = (date.distance(trigger) for date in own for trigger in triggers[:_FIRST_TRIGGERS])
        measures |= {
            f"event_date_{band}_old": max(of_event, default=0),
            f"any_date_{band}_old": max((d.probability for d in own), default=0),
            f"leads_with_date_{band}_old": any(d.first < _LEAD_WORDS for d in own),
            f"trigger_near_date_{band}_old": any(distance < _NEAR_TRIGGER for distance in distances),
        }
    return measures


@dataclass(frozen=True)
class AttributeInstances:
    """One instance: whether the main event, which `triggers` name, has this `value` of an `attribute`."""

    article: ArticleFeatures
    triggers: Mapping[Mention, float]
    attribute: str
    value: str

    @property
    def questions(self) -> list[list[str]]:
        return [["words"]]

    def word_features(self) -> Iterator[Sequence[str]]:
        article = self.article
        lead = article.stems[:_LEAD_WORDS]
        features = [f"leads with '{stem}'" for stem in lead]
        features += (f"leads with '{one} {other}'" for one, other in pairwise(lead))
        features += (f"leads with a word for {group}" for cues in article.cues[:3] for _, group in cues)
        features += (f"leads {feature}" for sentence in article.entities[:3] for feature in sentence)
        for trigger in list(self.triggers)[:_FIRST_TRIGGERS]:
            features += article.surroundings(trigger)
        yield list(dict.fromkeys(features))

    def _chance(self, attributes: Mapping[str, Mapping[str, float]]) -> float:
        """A tagger's belief in the value. It is 0 if that tagger's fold of the corpus never had the value."""
        return attributes.get(self.attribute, {}).get(self.value, 0.0)

    def measures(self, word_scores: Sequence[Floats]) -> Measures:
        tagged = self.article.tagged
        nearness: dict[str, float] = defaultdict(float)
        for trigger in list(self.triggers)[:_FIRST_TRIGGERS]:
            for (group, _), distance in self.article.nearest_cues(trigger).items():
                nearness[group] = max(nearness[group], distance**-0.5)
        of_triggers = [self._chance(trigger.beliefs.attributes) for trigger in self.triggers]
        chances = {
            "tagged_on_first_trigger": of_triggers[0] if of_triggers else 0.5,
            "tagged_on_triggers": sum(of_triggers) / len(of_triggers) if of_triggers else 0.5,
        }
        for network, beliefs in tagged.tags.beliefs.items():
            chances[f"believed_by_{network}"] = self._chance(beliefs.attributes)
            chances[f"main_event_believed_by_{network}"] = beliefs.has_main_event
        return {
            "words": word_scores[0],
            **{
                f"near_trigger_cue: {group}": column([nearness[group]])
                for group in sorted(tagged.domain.cues)
            },
            **{name: log_odds(column([chance])) for name, chance in chances.items()},
            **{name: column([value]) for name, value in date_measures(tagged, list(self.triggers)).items()},
        }
