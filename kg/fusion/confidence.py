"""The chance that an event is real and current, and whether that is enough to list it."""

import math

from extract.values import Date, Place, Words
from kg.fusion.figures import Figure
from kg.fusion.summary import Summary
from kg.reports.rules import Rule

# An event that has a toll is listed on less, since missing it costs more.
_LEAST_CALIBRATED, _LEAST_WITH_TOLL = 0.6, 0.4
_LEAST_ALONE = 0.5


def _log_odds(probability: float) -> float:
    bounded = min(max(probability, 0.01), 0.99)
    return math.log(bounded / (1 - bounded))


def confidence_features(summary: Summary, rule: Rule) -> dict[str, float]:
    """The named features from which the confidence in a current event is learned."""
    places = [
        support.value for slot in rule.slots_of(Place) for support in summary.supports.get(slot, {}).values()
    ]
    features = {
        "bias": 1,
        "has a country": bool(summary.countries),
        "has a site": any(
            isinstance(place, Place) and place.position and not place.is_country for place in places
        ),
        "has a date": any(slot in summary.supports for slot in rule.slots_of(Date)),
        "has a name": any(slot in summary.supports for slot in rule.tolerances(Words)),
        "has a toll": rule.toll in summary.figures,
        "figures": math.log1p(len(summary.figures)),
    }
    if not summary.news:
        mentioned = {"only mentioned": 1, "mentions": math.log(summary.sources)}
        return features | mentioned | {"best mention": _log_odds(summary.confidence)}
    return features | {
        "sources": math.log(summary.news),
        "best report": _log_odds(summary.confidences[-1]),
        "other reports": sum(summary.confidences[:-1]),
    }


def confidence_of(summary: Summary, rule: Rule) -> tuple[float, bool]:
    """The confidence in an event, and whether it is too doubtful to be listed as news.

    With nothing learned, and for a recalled event, it is the confidence of its best report.
    """
    if summary.records:
        return 1, False
    if summary.current and rule.learned and rule.learned.confidence:
        chance = rule.learned.confidence.probability(confidence_features(summary, rule))
        has_toll = bool(summary.figures.get(rule.toll or "", Figure()).number)
        return round(chance, 3), chance < (_LEAST_WITH_TOLL if has_toll else _LEAST_CALIBRATED)
    slots = rule.slots_of(Place)
    is_placeless = bool(slots) and not any(slot in summary.supports for slot in slots)
    return summary.confidence, summary.sources == 1 and is_placeless and summary.confidence < _LEAST_ALONE
