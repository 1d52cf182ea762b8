"""What a tagger returns."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from extract.pipeline.records.mentions import Mention


@dataclass(frozen=True, slots=True)
class ArticleBeliefs:
    """What one network predicts of an article's main event, as probabilities.

    `event_types` has an entry for every event type of the domain. `attributes` maps each attribute that main
    events have in the corpus to the probability of each of its values, given that there is a main event.
    """

    has_main_event: float
    event_types: Mapping[str, float]
    attributes: Mapping[str, Mapping[str, float]]


@dataclass(frozen=True, slots=True)
class Tags:
    """The candidate mentions of a text, in its order, and each network's beliefs about the whole article.

    `beliefs` is keyed by the network's name. The first `lead` tokens were read by the lead's encoder too.
    """

    mentions: list[Mention]
    beliefs: Mapping[str, ArticleBeliefs] = field(default_factory=dict)
    lead: int = 0
