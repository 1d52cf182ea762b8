"""What every system is given, and what it gives back."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from extract.domains.schema import Domain
from extract.pipeline.records.mentions import Mention
from extract.pipeline.tagging.inputs import TaggerConfig, Windower
from extract.pipeline.tagging.tagger import NeuralTagger
from extract.scoring.gold import Gold
from extract.training.encoders import load_encoder
from extract.training.examples import examples_of, vocabulary
from extract.training.known import training_examples
from extract.training.matrix import MatrixKind, TypeMatrix
from extract.training.recipe import TaggerRecipe
from extract.training.tagger import configure

Logits = NDArray[np.float32]
# O is None. Any other tag is a type, whether that is a trigger's, and whether the token begins the mention.
Tag = tuple[str, bool, bool] | None

_CERTAIN = 30


class Task:
    """Learn from `train`, then tag `unseen`, whose labels are removed here."""

    def __init__(
        self,
        train: Sequence[Gold],
        unseen: Sequence[Gold],
        domain: Domain,
        recipe: TaggerRecipe,
        matrix: Callable[[MatrixKind], TypeMatrix],
        with_list: bool = True,
    ) -> None:
        self.train, self.domain, self.recipe, self.matrix = train, domain, recipe, matrix
        self.unseen = [replace(gold, mentions=[], events=[], segments=None) for gold in unseen]
        self.encoder = load_encoder(recipe.encoder) if recipe.encoder else None
        # The paper's systems give each token one tag.
        self.config = configure(train, domain, recipe, self.encoder).model_copy(update={"tiers": ()})
        if not with_list:
            plain = {"known": None, "vocabulary": vocabulary(train, domain, recipe.word_features)}
            self.config = self.config.model_copy(update=plain)
        self.windower = Windower(self.config, domain, self.encoder.tokenizer if self.encoder else None)
        self.train_examples = training_examples(train, domain, self.windower)
        self.unseen_examples = [e for gold in self.unseen for e in examples_of(gold, domain, self.windower)]


# Gives the logits of each window of the unseen documents, in order.
System = Callable[[Task], Sequence[Logits]]


@dataclass(frozen=True)
class Prediction:
    """One document's best tag for each token, and its candidate mentions as the product decodes them."""

    tags: list[Tag]
    candidates: list[Mention]


def tag_count(config: TaggerConfig) -> int:
    return 1 + 2 * len(config.types)


def certain(tags: Sequence[int], config: TaggerConfig) -> Logits:
    """The logits of a system that gives tags and no probabilities."""
    return _CERTAIN * np.eye(tag_count(config), dtype=np.float32)[list(tags)]


def predict(system: System, task: Task) -> list[Prediction]:
    windows = system(task)
    ahead = iter(windows)
    tagger = NeuralTagger(task.windower, lambda _: next(ahead))
    names: list[Tag] = [None, *((*kind, begins) for kind in task.config.types for begins in (True, False))]
    best = iter(np.concatenate(windows)[:, : len(names)].argmax(axis=1).tolist())
    return [
        Prediction([names[next(best)] for _ in gold.text.words], tagger.tag(gold.text).mentions)
        for gold in task.unseen
    ]
