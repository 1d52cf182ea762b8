"""Choosing the words without which an article is not worth tagging."""

from collections import Counter
from collections.abc import Sequence

from extract.pipeline.keywords import SHORT_TEXT, STEM, Keywords
from extract.scoring.gold import Gold
from extract.training.material import assign_folds

_LEAST_SHARE = 0.03  # of a word's occurrences, in which it is part of a trigger
_FEWEST_ARTICLES = 500
_MOST_LOST = 0.003
_FOLDS = 4


def _keywords(golds: Sequence[Gold]) -> Keywords:
    seen = Counter(word[:STEM] for gold in golds for word in gold.text.lower)
    in_triggers = Counter(
        max(gold.text.lower[trigger.first : trigger.last], key=len)[:STEM]
        for gold in golds
        for event in gold.events
        for trigger in event.triggers
    )
    return Keywords(
        stems=tuple(sorted(s for s, count in in_triggers.items() if count >= _LEAST_SHARE * seen[s]))
    )


def fit_keywords(golds: Sequence[Gold]) -> Keywords:
    """The longest word of each trigger, if a large corpus shows that new events nearly always have one."""
    folds = assign_folds(golds, _FOLDS, 0)
    tried = lost = 0
    for fold in range(_FOLDS):
        keywords = _keywords([gold for gold, other in zip(golds, folds, strict=True) if other != fold])
        for gold, other in zip(golds, folds, strict=True):
            if other == fold and gold.events and len(gold.text.words) > SHORT_TEXT:
                tried += 1
                lost += not keywords.admit(gold.text)
    return _keywords(golds) if tried >= _FEWEST_ARTICLES and lost <= _MOST_LOST * tried else Keywords()
