"""The network at node level, as input features, and the plain look-up list that is its control."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from benchmarks.cross_supervision.learning import Learner
from benchmarks.cross_supervision.store import Store, digest, study_network
from benchmarks.cross_supervision.task import Logits, System, Task
from extract.gold import Gold
from extract.language.tokens import Text
from extract.training.examples import Batch, Example
from extract.training.material import assign_folds
from kg.graph.connection import connect

FOLDS = 4
_PROFILES = Path(__file__).with_name("profiles.cypher").read_text("utf-8")

Key = tuple[str, bool]  # a text without case and spaces, and whether it is a trigger's
Features = NDArray[np.float16]


@dataclass
class Entry:
    """All nodes of one text. The last three fields come from the network."""

    types: Counter[int] = field(default_factory=Counter)
    occurrences: int = 0
    degree: int = 0
    profile: Counter[int] = field(default_factory=Counter)
    neighbours: Counter[str] = field(default_factory=Counter)


def _plain(text: str) -> str:
    return "".join(text.casefold().split())


class Lexicon:
    def __init__(self, golds: Sequence[Gold], types: list[tuple[str, bool]], with_network: bool) -> None:
        self.kinds = {kind: index for index, kind in enumerate(types)}
        self.entries: dict[Key, Entry] = defaultdict(Entry)
        self.prefixes: set[str] = set()
        for gold in golds:
            for m in gold.mentions:
                words = gold.text.words[m.first : m.last]
                self.prefixes.update(_plain("".join(words[: n + 1])) for n in range(len(words)))
                self.entries[_plain("".join(words)), m.is_trigger].types[
                    self.kinds[m.type, m.is_trigger]
                ] += 1
        for gold in golds:
            for *_, key in self._matches(gold.text):
                self.entries[key].occurrences += 1
        if with_network:
            with connect() as graph:
                for row in graph.read(_PROFILES, build=study_network(graph, golds).build):
                    self._add_node(row)

    def _add_node(self, row: dict[str, Any]) -> None:
        if (entry := self.entries.get((_plain(row["text"]), row["is_trigger"]))) is None:
            return
        entry.degree += row["degree"]
        for steps, is_trigger in (row["near"], not row["is_trigger"]), (row["far"], row["is_trigger"]):
            for name, chance in steps:
                entry.profile[self.kinds[name, is_trigger]] += chance * row["degree"]
        for text, weight in row["neighbours"]:
            entry.neighbours[_plain(text)] += weight

    def _matches(self, text: Text) -> Iterator[tuple[int, int, Key]]:
        words = [word.casefold() for word in text.words]
        for sentence in text.sentences:
            for first in sentence:
                run = ""
                for last in range(first, sentence.stop):
                    if (run := run + words[last]) not in self.prefixes:
                        break
                    yield from (
                        (first, last + 1, k) for k in ((run, False), (run, True)) if k in self.entries
                    )

    def features(self, text: Text) -> Features:
        """For each token, what is known of the likeliest entity and the likeliest trigger that cover it."""
        size = len(self.kinds)
        rows = np.zeros((len(text.words), 2, 3 * size + 7), dtype=np.float16)
        matches = list(self._matches(text))
        present = defaultdict(set)
        for first, _, (name, is_trigger) in matches:
            present[text.sentence_of[first], is_trigger].add(name)

        def rate(match: tuple[int, int, Key]) -> float:
            return self.entries[match[2]].types.total() / (self.entries[match[2]].occurrences + 1)

        for match in sorted(matches, key=lambda match: rate(match) * (match[1] - match[0])):
            first, last, key = match
            entry, block = self.entries[key], rows[first:last, int(key[1])]
            count, weight = entry.types.total(), rate(match) ** 0.5
            block[:] = 0
            for kind, seen in entry.types.items():
                block[0, kind] = block[1:, size + kind] = weight * seen / count
            for kind, mass in entry.profile.items():
                block[:, 2 * size + kind] = weight * mass / entry.degree
            edges = sum(entry.neighbours[name] for name in present[text.sentence_of[first], not key[1]])
            block[:, -7:-1] = (
                *(rate(match), np.log1p(count) / 3, 1),
                *(np.log1p(entry.degree) / 4, np.log1p(edges) / 2, edges / (entry.degree + 1)),
            )
            block[-1, -1] = weight
        return rows.reshape(len(rows), -1)


def _out_of_fold(task: Task, with_network: bool) -> tuple[Features, Features]:
    """A training document is described by the other folds, and an unseen one by all of them."""
    folds, described = assign_folds(task.train, FOLDS, seed=0), dict[Gold, Features]()
    for fold in set(folds):
        rest = [gold for gold, other in zip(task.train, folds, strict=True) if other != fold]
        lexicon = Lexicon(rest, task.config.types, with_network)
        described |= {
            g: lexicon.features(g.text) for g, f in zip(task.train, folds, strict=True) if f == fold
        }
    lexicon = Lexicon(task.train, task.config.types, with_network)
    unseen = [lexicon.features(gold.text) for gold in task.unseen]
    return np.concatenate([described[gold] for gold in task.train]), np.concatenate(unseen)


class Informed(Learner):
    """Adds a projection of the features to each word's embedding."""

    def __init__(self, task: Task, size: int) -> None:
        super().__init__(task)
        self.projection = nn.Linear(size, task.recipe.embedding, bias=False)

    def padded(self, batch: Batch) -> Tensor:
        inputs = dict(batch.inputs)
        known = self.projection(inputs.pop("known").float()).unsqueeze(2)
        with self.network.embedding.register_forward_hook(
            lambda _, __, rows: torch.cat([rows, known], dim=2)
        ):
            return super().padded(replace(batch, inputs=inputs))


def _with(examples: Sequence[Example], features: Features) -> list[Example]:
    parts = torch.split(torch.from_numpy(features), [len(example.tags) for example in examples])
    return [replace(e, inputs=e.inputs | {"known": part}) for e, part in zip(examples, parts, strict=True)]


def informed(store: Store, with_network: bool) -> System:
    def system(task: Task) -> list[Logits]:
        key = digest(task.train), digest(task.unseen), with_network
        train, unseen = store.kept("features", key, lambda: _out_of_fold(task, with_network))
        learner = Informed(task, train.shape[1])
        learner.learn(_with(task.train_examples, train))
        return learner.read(_with(task.unseen_examples, unseen))

    system.__name__ = "nodes" if with_network else "lookup"
    return system
