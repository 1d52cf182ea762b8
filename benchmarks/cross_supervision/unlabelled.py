"""Does a network that is built from unlabelled news teach the tagger more than self-training on that news?

A teacher learns from the labels and tags the unlabelled articles. One pupil learns from the labels, with the
network of those tags as M′ and as features of words. Another learns from the labels and the tags themselves.
Every article is cut to its opening sentences, to save time. Scores are span F1 on the development split.
"""

import json
import random
from bisect import bisect
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from statistics import mean

import click
import numpy as np
import torch

from benchmarks.cross_supervision.learning import Learner
from benchmarks.cross_supervision.scores import gain, percents, score
from benchmarks.cross_supervision.store import Store
from benchmarks.cross_supervision.task import Task, predict
from extract.documents import Document, Label
from extract.domains.schema import Domain
from extract.pipeline.records.mentions import Mention, likeliest
from extract.pipeline.tagging.known import Wordings
from extract.readers.corpora import read_corpus
from extract.scoring.gold import Gold, align
from extract.text.sentences import sentence_spans
from extract.text.tokens import tokenise
from extract.training.cross_supervision import CrossSupervision
from extract.training.examples import Example, examples_of
from extract.training.recipe import TaggerRecipe
from kg.network.cooccurrence import Node, count_cooccurrences

OPENING = 500  # characters
EPOCHS = {10: 12, 100: 4}  # by the per cent of the labels
SELF_TRAINING_EPOCHS = 3


def opening(document: Document) -> Gold:
    """The sentences that start within `OPENING` characters, with their mentions and no events."""
    end = max((end for start, end in sentence_spans(document.text) if start < OPENING), default=0)
    kept = {
        layer: tuple(label for label in getattr(document, layer) or () if label.end <= end)
        for layer in ("entities", "triggers")
    }
    cut = {"text": document.text[:end], "events": None, "sentences": None}
    return align(document.model_copy(update=kept | cut), document.lang or "en")


def with_mentions(gold: Gold, mentions: Sequence[Mention]) -> Gold:
    """The article, labelled with what a tagger found in it."""
    labels: dict[bool, list[Label]] = {False: [], True: []}
    for at, mention in enumerate(mentions):
        start, end = gold.text.offsets(mention.first, mention.last)
        labels[mention.is_trigger].append(Label(id=str(at), type=mention.type, start=start, end=end))
    layers = {"entities": tuple(labels[False]), "triggers": tuple(labels[True])}
    return replace(gold, document=gold.document.model_copy(update=layers), mentions=list(mentions))


class NodeFeatures:
    """Describes each wording that is a node: its type, how often it is tagged, and its neighbours."""

    def __init__(self, tagged: Sequence[Gold]) -> None:
        network = count_cooccurrences((gold.document for gold in tagged), {})
        neighbours: dict[Node, Counter[str]] = defaultdict(Counter)
        for (entity, trigger), edge in network.edges.items():
            neighbours[entity][trigger.type] += edge.weight
            neighbours[trigger][entity.type] += edge.weight
        by_count = sorted(network.mentions, key=network.mentions.__getitem__)
        nodes = {" ".join(tokenise(node.text, "").lower): node for node in by_count}
        self.wordings = Wordings(nodes)
        seen = Counter(wording for gold in tagged for *_, wording in self.wordings.find(gold.text))
        self.features = {}
        for wording, node in nodes.items():
            share = bisect((0.08, 0.2, 0.4, 0.6), network.mentions[node] / (seen[wording] + 1))
            usual = next(iter(neighbours[node].most_common(1)), ("none",))[0]
            degree = bisect((2, 5, 20), neighbours[node].total())
            self.features[wording] = f"node={node.type}/{share}", f"neighbour={node.kind}/{usual}/{degree}"
        self.names = sorted({f"{n}/{b}" for pair in self.features.values() for n in pair for b in (0, 1)})

    def added_to(self, examples: Sequence[Example], golds: Sequence[Gold], first_id: int) -> list[Example]:
        """The examples of `golds`, in their order, with two more features for each token."""
        ids = {name: at for at, name in enumerate(self.names, first_id)}
        tables = []
        for gold in golds:
            table = np.zeros((len(gold.text.words), 2), np.int64)
            for first, last, wording in sorted(self.wordings.find(gold.text), key=lambda h: h[1] - h[0]):
                table[first:last] = [ids[f"{name}/0"] for name in self.features[wording]]
                table[first] = [ids[f"{name}/1"] for name in self.features[wording]]
            tables.append(table)
        parts = torch.split(torch.tensor(np.concatenate(tables)), [len(example.tags) for example in examples])
        return [
            replace(example, inputs={"words": torch.cat([example.inputs["words"], part], dim=1)})
            for example, part in zip(examples, parts, strict=True)
        ]


def compare(
    train: list[Gold], pool: list[Gold], dev: list[Gold], recipe: TaggerRecipe, store: Store
) -> dict[str, float]:
    """The span F1 of the teacher and of both pupils."""
    domain = Domain.read("hazards")

    def task_of(golds: Sequence[Gold], recipe: TaggerRecipe) -> Task:
        return Task(golds, dev, domain, recipe, lambda kind: store.matrix(tagged, kind), with_list=False)

    def f1(task: Task, learner: Learner) -> float:
        return percents([score(dev, predict(lambda _: learner.run(), task))], "span")[0]

    task = task_of(train, recipe)
    teacher = Learner(task)
    scores = {"labels alone": f1(task, teacher)}
    task.unseen, windows = pool, [e for gold in pool for e in examples_of(gold, domain, task.windower)]
    found = predict(lambda _: teacher.read(windows), task)
    tagged = [with_mentions(gold, likeliest(p.candidates)) for gold, p in zip(pool, found, strict=True)]

    task, features = task_of(train, recipe), NodeFeatures(tagged)
    first_id = len(task.config.vocabulary) + 1
    task.train_examples = features.added_to(task.train_examples, train, first_id)
    task.unseen_examples = features.added_to(task.unseen_examples, dev, first_id)
    task.config = task.config.model_copy(update={"vocabulary": (*task.config.vocabulary, *features.names)})
    scores["network"] = f1(task, Learner(task, CrossSupervision(task.matrix("paper"), task.config, {})))

    task = task_of(train + tagged, recipe.model_copy(update={"epochs": SELF_TRAINING_EPOCHS}))
    return scores | {"self-training": f1(task, Learner(task))}


@click.command(help=__doc__)
@click.argument("hazards", type=click.Path(exists=True, file_okay=False, path_type=Path))
@click.option("--results", required=True, type=click.Path(path_type=Path), help="Keeps finished runs.")
def main(hazards: Path, results: Path) -> None:
    torch.set_num_threads(1)
    train, dev = (list(map(opening, read_corpus(hazards / f"{n}.jsonl").documents)) for n in ("train", "dev"))
    lines = (hazards / "unlabelled.jsonl").read_bytes().splitlines()
    pool = [opening(Document.model_validate(json.loads(line))) for line in lines]
    store = Store(results)
    for share, epochs in EPOCHS.items():
        runs = []
        for seed in range(3):
            part = random.Random(seed).sample(train, len(train) * share // 100)
            recipe = TaggerRecipe(epochs=epochs, seed=seed, batch=8 if share < 100 else 16)
            runs.append(store.kept("run", (share, recipe), lambda: compare(part, pool, dev, recipe, store)))  # noqa: B023
            print(f"{share}% of the labels, seed {seed}: {runs[-1]}", flush=True)
        for name in runs[0]:
            own, base = [run[name] for run in runs], [run["labels alone"] for run in runs]
            print(f"{share}% of the labels, {name}: {mean(own):.1f}, {gain(own, base)}", flush=True)


if __name__ == "__main__":
    main()
