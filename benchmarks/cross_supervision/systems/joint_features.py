"""JEE: two feature-based CRFs joined by entity-trigger factors, after Yang and Mitchell (NAACL 2016)."""

from collections.abc import Sequence
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pycrfsuite
from numpy.typing import NDArray

from benchmarks.cross_supervision.task import Logits, Task, certain, tag_count
from extract.pipeline.records.mentions import Mention, likeliest
from extract.pipeline.tagging.decoding import decode
from extract.pipeline.tagging.inputs import describe_word
from extract.pipeline.tagging.tagger import CANDIDATE_FLOOR
from extract.scoring.gold import Gold

Features = list[list[str]]

_ROUNDS = 5


def _features(task: Task, golds: Sequence[Gold]) -> list[Features]:
    """Each sentence's tokens: their word, affixes, shape and class, and their neighbours' word and shape."""
    sentences = []
    for text in (gold.text for gold in golds):
        for sentence in text.sentences:
            own = [describe_word(text.words[at], text.lang, "all", task.domain)[:5] for at in sentence]
            edge = [("",) * 5] * 2
            line = edge + own + edge
            sentences.append(
                [
                    [*word, *(f"{by}:{line[at + by][part]}" for by in (-2, -1, 1, 2) for part in (0, 3))]
                    for at, word in enumerate(own, 2)
                ]
            )
    return sentences


def _candidates(
    task: Task, train: list[Features], tags: list[list[int]], unseen: list[Features]
) -> list[list[Mention]]:
    """Train one CRF, and give the spans that it finds possible in each unseen sentence."""
    trainer = pycrfsuite.Trainer("lbfgs", {"c2": 0.1, "max_iterations": 60}, verbose=False)
    for features, row in zip(train, tags, strict=True):
        trainer.append(features, list(map(str, row)))
    tagger, types, found = pycrfsuite.Tagger(), task.config.types, []
    with TemporaryDirectory() as folder:
        trainer.train(str(Path(folder, "crf")))
        with tagger.open(str(Path(folder, "crf"))):
            for features in unseen:
                tagger.set(features)
                marginals = np.full((len(features), tag_count(task.config)), 1e-20, dtype=np.float32)
                for label, at in product(tagger.labels(), range(len(features))):
                    marginals[at, int(label)] += tagger.marginal(label, at)
                spans = decode(np.log(marginals), [range(len(features))], CANDIDATE_FLOOR)
                found.append([Mention(*types[kind], first, last, p) for first, last, kind, p in spans])
    return found


def pair_factors(tags: Sequence[Sequence[int]], entity_types: int, types: int) -> NDArray[np.float64]:
    """The pointwise mutual information of an entity's type and a trigger's, in one sentence."""
    counts = np.array([np.bincount(row, minlength=1 + 2 * types)[1::2] for row in tags])
    pairs = counts[:, :entity_types].T @ counts[:, entity_types:] + 1
    factors = np.zeros((types, types))
    factors[:entity_types, entity_types:] = np.log(pairs * pairs.sum() / np.outer(pairs.sum(1), pairs.sum(0)))
    return factors + factors.T


def _jointly(task: Task, candidates: list[Mention], factors: NDArray[np.float64]) -> list[Mention]:
    """Mean-field inference: each candidate's odds are multiplied by its factors with the believed others."""
    kinds = [task.config.types.index((m.type, m.is_trigger)) for m in candidates]
    beliefs = np.clip([m.probability for m in candidates], 1e-6, 1 - 1e-6)
    odds = np.log(beliefs / (1 - beliefs))
    for _ in range(_ROUNDS):
        beliefs = 1 / (1 + np.exp(-odds - factors[np.ix_(kinds, kinds)] @ beliefs))
    rows = zip(candidates, beliefs, strict=True)
    return likeliest(Mention(m.type, m.is_trigger, m.first, m.last, belief) for m, belief in rows)


def joint_features(task: Task) -> list[Logits]:
    config = task.config
    train, unseen = _features(task, task.train), _features(task, task.unseen)
    tags = [example.tags.tolist() for example in task.train_examples]
    last_entity_tag = 2 * len(config.entity_types)
    entities, triggers = (
        _candidates(task, train, [[t * ((t > last_entity_tag) == side) for t in row] for row in tags], unseen)
        for side in (False, True)
    )
    factors = pair_factors(tags, len(config.entity_types), len(config.types))
    logits = []
    for features, *found in zip(unseen, entities, triggers, strict=True):
        row = [0] * len(features)
        for mention in _jointly(task, found[0] + found[1], factors):
            begin = 1 + 2 * config.types.index((mention.type, mention.is_trigger))
            row[mention.first : mention.last] = [begin] + [begin + 1] * (mention.last - mention.first - 1)
        logits.append(certain(row, config))
    return logits
