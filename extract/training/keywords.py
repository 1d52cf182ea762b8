"""Choosing the words without which an article is not worth tagging."""

from collections import Counter
from collections.abc import Sequence

from extract.pipeline.keywords import SHORT_TEXT, STEM, Keywords
from extract.scoring.gold import Gold
from extract.training.material import assign_folds

_USUAL_SHARE = 0.2  # of a word's occurrences, in which it is part of a trigger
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
    shares = {stem: count / seen[stem] for stem, count in in_triggers.items()}
    stems = {stem for stem, share in shares.items() if share >= _USUAL_SHARE}
    # A word that seldom names an event, such as "system", is taken only for an article that has no better.
    for gold in golds:
        own = {word[:STEM] for word in gold.text.lower} & shares.keys()
        if gold.events and own and own.isdisjoint(stems) and len(gold.text.words) > SHORT_TEXT:
            stems.add(max(sorted(own), key=shares.__getitem__))
    return Keywords(stems=tuple(sorted(stems)))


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
