"""K-fold cross-validation with the paper's settings."""

import time
from collections.abc import Sequence
from dataclasses import dataclass, replace

from benchmarks.cross_supervision.scores import Scores, score
from benchmarks.cross_supervision.store import Store, digest
from benchmarks.cross_supervision.systems import SYSTEMS
from benchmarks.cross_supervision.task import Prediction, Task, predict
from extract.domains.schema import Domain
from extract.scoring.gold import Gold
from extract.training.material import assign_folds
from extract.training.recipe import tagger_recipe
from kg.cli.output import note


@dataclass(frozen=True)
class Setting:
    """`length` is the meta-paths', and matters to CSM_HIN alone. `alpha` matters to both CSMs."""

    system: str
    folds: int
    epochs: int
    alpha: float
    length: int


def run_fold(store: Store, sentences: Sequence[Gold], setting: Setting, fold: int) -> Scores:
    """All systems get the same sentences and the same seed in a fold, so their scores can be paired."""
    # Settings that a system ignores get one value, so that its runs are shared.
    if setting.system != "CSM_HIN":
        setting = replace(setting, length=3, alpha=setting.alpha if setting.system == "CSM_DA" else 0.1)
    folds = assign_folds(sentences, setting.folds, seed=0)
    train = [gold for gold, other in zip(sentences, folds, strict=True) if other != fold]
    test = [gold for gold, other in zip(sentences, folds, strict=True) if other == fold]

    def compute() -> list[Prediction]:
        began = time.process_time()
        changes = {"epochs": setting.epochs, "alpha": setting.alpha, "seed": fold}
        recipe = tagger_recipe("paper").model_copy(update=changes)
        task = Task(
            train, test, Domain(name="study"), recipe, lambda k: store.matrix(train, k, setting.length)
        )
        predictions = predict(SYSTEMS[setting.system], task)
        note(f"{setting}, fold {fold + 1}: {time.process_time() - began:.0f} s")
        return predictions

    return score(test, store.kept(setting.system, (digest(sentences), setting, fold), compute))
