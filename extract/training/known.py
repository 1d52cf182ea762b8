"""Listing the labelled mentions, so that no document is described by its own labels."""

from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence

from extract.domains.schema import Domain
from extract.pipeline.tagging.inputs import Windower
from extract.pipeline.tagging.known import KnownWording, Wordings
from extract.scoring.gold import Gold
from extract.training.examples import Example, examples_of
from extract.training.material import assign_folds, story_weights

_FOLDS = 8
_SHARES = 0.08, 0.2, 0.4, 0.6


def list_known(golds: Sequence[Gold]) -> dict[str, KnownWording]:
    """Every labelled wording of some documents, with its usual type and how often it is labelled."""
    labels: dict[str, Counter[tuple[str, bool]]] = defaultdict(Counter)
    for gold in golds:
        for m in gold.mentions:
            labels[" ".join(gold.text.lower[m.first : m.last])][m.type, m.is_trigger] += 1
    wordings = Wordings(labels)
    seen = Counter(wording for gold in golds for *_, wording in wordings.find(gold.text))
    return {
        wording: KnownWording(*kind, bisect(_SHARES, count / (seen[wording] + 1)))
        for wording, kinds in labels.items()
        for kind, count in kinds.most_common(1)
    }


def training_examples(golds: Sequence[Gold], domain: Domain, windower: Windower) -> list[Example]:
    """Each fold looks its words up in the list of the others, as new text will in the whole list."""
    weights = story_weights(golds)
    if windower.config.known is None:
        return [example for gold in golds for example in examples_of(gold, domain, windower, weights[gold])]
    placed, examples = list(zip(golds, assign_folds(golds, _FOLDS, 0), strict=True)), list[Example]()
    for fold in range(_FOLDS):
        known = list_known([gold for gold, other in placed if other != fold])
        blind = Windower(windower.config.model_copy(update={"known": known}), domain)
        examples += [
            e
            for gold, other in placed
            if other == fold
            for e in examples_of(gold, domain, blind, weights[gold])
        ]
    return examples
