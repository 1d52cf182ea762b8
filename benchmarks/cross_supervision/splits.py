"""The product's tagger on a corpus's fixed splits, with and without the network."""

import copy
import random
import time
from collections.abc import Sequence
from functools import cached_property, partial

from benchmarks.cross_supervision.learning import Learner
from benchmarks.cross_supervision.scores import Scores, score
from benchmarks.cross_supervision.store import Store, digest
from benchmarks.cross_supervision.systems import cross_supervised
from benchmarks.cross_supervision.task import Logits, Prediction, Task, predict
from extract.errors import InputError
from extract.readers.corpora import Corpus
from extract.scoring.gold import align
from extract.training.languages import document_languages
from extract.training.material import prepare
from extract.training.recipe import TaggerRecipe, tagger_recipe
from kg.cli.output import note

# A smaller `bilstm` with no list of known mentions, which would hide what else the training labels can give.
PLAIN = TaggerRecipe(embedding=96, hidden=96, dropout=0.3)


def as_trained(task: Task) -> list[Logits]:
    """What `kg train` does with the recipe."""
    kind = task.recipe.matrix
    assert isinstance(kind, str)
    return (Learner(task) if kind == "none" else cross_supervised(task, kind)).run()


class Experiment:
    """One corpus and tagger. `share` of the training documents are used, the same ones for every seed."""

    def __init__(self, store: Store, corpus: Corpus, tagger: str, epochs: int | None, share: float) -> None:
        self.with_list = tagger != "plain"
        recipe = tagger_recipe(tagger) if self.with_list else PLAIN
        recipe = recipe.model_copy(update={"epochs": epochs or recipe.epochs})
        material = prepare(corpus.name, corpus.documents, [], None, seed=0)
        self.store, self.recipe, self.domain = store, recipe, material.domain
        shuffled = random.Random(0).sample(material.train, len(material.train))
        self.train, self.dev = shuffled[: max(1, round(share * len(shuffled)))], material.dev
        test = corpus.part("test")
        self.test = list(map(align, test, document_languages(test)))
        if not self.test:
            raise InputError(f"The corpus {corpus.name} has no test part. benchmarks/split.py draws one.")
        self.key = digest(self.train), digest(self.dev + self.test), self.with_list

    @cached_property
    def task(self) -> Task:
        matrix = partial(self.store.matrix, self.train)
        return Task(self.train, self.dev + self.test, self.domain, self.recipe, matrix, self.with_list)

    def predictions(self, **changes: object) -> list[Prediction]:
        """For the development documents, then the test ones. `changes` are to the matrix, α and seed."""
        recipe = self.recipe.model_copy(update=changes)

        def compute() -> list[Prediction]:
            began, task = time.process_time(), copy.copy(self.task)
            task.recipe = recipe
            predictions = predict(as_trained, task)
            note(f"{changes}: {time.process_time() - began:.0f} s")
            return predictions

        return self.store.kept("split", (self.key, recipe), compute)

    def scores(self, predictions: Sequence[Prediction]) -> dict[str, Scores]:
        cut = len(self.dev)
        return {"dev": score(self.dev, predictions[:cut]), "test": score(self.test, predictions[cut:])}
