"""The features that decide whether an article as a whole reports an event of some type."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from extract.pipeline.classifiers import Floats, Measures
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.features.main_event import date_measures
from extract.pipeline.features.scales import bucket, column, log_odds
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.segments import SegmentProbabilities

_LEAD_WORDS = 60
_FIRST_TRIGGERS = 4


def _largest(rows: Sequence[Sequence[float]], rank: int) -> Floats:
    """The largest value of each row, or the second largest and so on, as log-odds. A short row gives 0's."""
    return log_odds(column(sorted(row)[-rank] if len(row) >= rank else 0 for row in rows))


@dataclass(frozen=True)
class EventTypeInstances:
    """One instance for each of `types`. `as_main` gives each trigger's chance of naming the main event."""

    article: ArticleFeatures
    segments: Sequence[SegmentProbabilities]
    types: Sequence[str]
    as_main: Mapping[Mention, float]

    @property
    def questions(self) -> list[Sequence[str]]:
        """Each type has a word model of its own, and all share a second, which learns from more cases."""
        return [self.types, ["any type"] * len(self.types)]

    def _triggers(self, event_type: str) -> list[Mention]:
        type_of = self.article.tagged.domain.event_of_trigger
        return [trigger for trigger in self.as_main if type_of[trigger.type] == event_type]

    def _entity_support(self, event_type: str) -> list[float]:
        """For each entity type that such an event takes, how sure the tagger is that one belongs to it."""
        tagged = self.article.tagged
        support: dict[str, float] = {}
        for mention in tagged.mentions:
            if (event_type, mention.type) in tagged.domain.slots_accepting:
                belief = mention.probability * mention.beliefs.event_types[event_type]
                support[mention.type] = max(support.get(mention.type, 0), belief)
        return list(support.values())

    def word_features(self) -> Iterator[Sequence[str]]:
        article, tagged = self.article, self.article.tagged
        for event_type in self.types:
            features = [f"leads with '{stem}'" for stem in article.stems[:_LEAD_WORDS]]
            features += (f"leads with a word for {group}" for cues in article.cues[:3] for _, group in cues)
            if tagged.domain.events[event_type].triggers:
                triggers = self._triggers(event_type)
                features.append(f"{bucket(len(triggers))} triggers")
                for trigger in triggers[:_FIRST_TRIGGERS]:
                    features.append(f"trigger in sentence {bucket(tagged.sentence(trigger))}")
                    features += f"is '{tagged.wording(trigger)}'", *article.surroundings(trigger)
            else:
                features += (f"says '{word[:7]}'" for word in tagged.text.lower if len(word) > 3)
            yield list(dict.fromkeys(features))

    def measures(self, word_scores: Sequence[Floats]) -> Measures:
        words, shared_words = word_scores
        triggers = list(map(self._triggers, self.types))
        chances = [[self.as_main[trigger] for trigger in own] for own in triggers]
        support = list(map(self._entity_support, self.types))
        has_trigger = column(map(bool, triggers)) > 0
        for_all = np.ones(len(self.types))
        measures = {
            "words": words,
            "shared_words": shared_words,
            "best_shared_words": for_all * shared_words.max(initial=-np.inf),
            "best_words": for_all * words.max(initial=-np.inf),
            "triggers_of_any_type": for_all * np.log1p(sum(self.as_main.values())),
            "best_trigger": _largest(chances, 1),
            "second_best_trigger": _largest(chances, 2),
            "third_best_trigger": _largest(chances, 3),
            "first_trigger": np.where(has_trigger, log_odds(column(sum(own[:1]) for own in chances)), -6),
            "all_triggers": np.log1p(column(map(sum, chances))),
            "first_trigger_position": column(np.log1p(own[0].first) if own else 8 for own in triggers),
            "best_entity": _largest(support, 1),
            "second_best_entity": _largest(support, 2),
            "third_best_entity": _largest(support, 3),
            "fourth_best_entity": _largest(support, 4),
            "all_entities": column(map(sum, support)),
            "opens_in_main_segment": for_all * (self.segments[0].main if self.segments else 0),
            "article_length": for_all * np.log1p(len(self.article.tagged.text.words)),
        }
        dates = [date_measures(self.article.tagged, own) for own in triggers]
        measures |= {name: column(own[name] for own in dates) for name in (dates[0] if dates else ())}
        for network, beliefs in self.article.tagged.tags.beliefs.items():
            believed = log_odds(column(beliefs.event_types[name] for name in self.types))
            measures[f"believed_by_{network}"] = believed
            measures[f"believed_by_{network}_behind_best"] = believed - believed.max(initial=-np.inf)
            measures[f"main_event_believed_by_{network}"] = log_odds(for_all * beliefs.has_main_event)
        for name in "words", "best_trigger", "best_entity", "all_entities":
            measures[f"{name}_behind_best"] = measures[name] - measures[name].max(initial=-np.inf)
        return measures | {
            f"is_type: {name}": column(name == other for other in self.types) for name in self.types
        }
