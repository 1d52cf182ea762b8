"""Which documents each tagger learns from, so that the later stages meet its mistakes on new text."""

from extract.scoring.gold import Gold
from extract.training.material import HELD_OUT_ONE_IN, Material, assign_folds
from extract.training.recipe import TaggerRecipe
from extract.training.tagged import Usage

FINAL_TAGGER = "tagger"
"""The name of the tagger that the model keeps."""
_SPARE_FOLDS = 3


def plan_folds(material: Material, recipe: TaggerRecipe) -> tuple[dict[str, list[Gold]], dict[Gold, Usage]]:
    """The documents that each tagger learns from, by its name, and how the later stages use each document.

    Those stages learn how far to trust a tagger from documents that it has not seen. Each is in a fold.
    """
    taught, extra = material.train + material.extra, set(material.extra)
    spare = [] if material.dev_is_given else material.dev
    learn_from, fold_of = {}, dict[Gold, int]()
    if recipe.folds > 1:
        for part in material.train, material.extra:
            fold_of |= zip(part, assign_folds(part, recipe.folds, recipe.seed), strict=True)
        for fold in sorted(set(fold_of.values())):
            rest = [gold for gold in taught if fold_of.get(gold) != fold]
            if any(gold.mentions for gold in rest):
                learn_from[tagger_name(fold)] = rest
        fold_of = {gold: fold for gold, fold in fold_of.items() if tagger_name(fold) in learn_from}
    if learn_from:
        fold_of |= dict.fromkeys(spare, recipe.folds)
    else:
        if not spare:
            sevenths = assign_folds(material.train, HELD_OUT_ONE_IN, recipe.seed)
            spare = [gold for gold, seventh in zip(material.train, sevenths, strict=True) if seventh == 1]
        fold_of = dict(zip(spare, assign_folds(spare, _SPARE_FOLDS, recipe.seed), strict=True))
    learn_from[FINAL_TAGGER] = taught if learn_from else [gold for gold in taught if gold not in fold_of]
    usages = {gold: Usage(fold_of.get(gold), gold in extra) for gold in taught + spare}
    own_fold = max(recipe.folds + 1, _SPARE_FOLDS)
    return learn_from, usages | dict.fromkeys(material.unseen, Usage(own_fold, extra=True, unseen=True))


def tagger_name(fold: int | None) -> str:
    """The name of the tagger that leaves out a fold, which is also that of its checkpoints' folder."""
    return FINAL_TAGGER if fold is None else f"fold-{fold + 1}"
