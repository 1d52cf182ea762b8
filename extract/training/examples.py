"""Labelled documents as the tagger's training examples."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from extract.domains.schema import Domain
from extract.pipeline.tagging.inputs import Windower, WordFeatures, describe_places, describe_word
from extract.pipeline.tagging.mentions import Mention, without_overlaps
from extract.pipeline.tagging.patterns import match_patterns
from extract.scoring.gold import Gold

UNLABELLED = -1


@dataclass(frozen=True, slots=True)
class Example:
    """One window with, for each token, its tag, its facets and the number of its sentence."""

    inputs: dict[str, Tensor]
    tags: Tensor
    facets: Tensor
    sentences: Tensor


@dataclass(frozen=True, slots=True)
class Batch:
    """Padded inputs. The targets have a row for each real token, as `real` picks them."""

    inputs: dict[str, Tensor]
    real: Tensor
    tags: Tensor
    facets: Tensor
    sentences: Tensor


def facets_of(gold: Gold) -> dict[Mention, set[str]]:
    """What the events say of each mention."""
    facets: dict[Mention, set[str]] = defaultdict(set)
    for event in gold.events:
        shared = {f"event={event.type}", "main" if event.main else "other"}
        for trigger in event.triggers:
            facets[trigger] |= shared | {f"{name}={value}" for name, value in event.attributes.items()}
        for slot, fillers in event.slots.items():
            for filler in fillers:
                facets[filler] |= shared | {f"slot={slot}"}
    return facets


def facet_names(golds: Sequence[Gold]) -> tuple[str, ...]:
    of_mentions = {facet for gold in golds for facets in facets_of(gold).values() for facet in facets}
    return tuple(
        sorted(of_mentions | {f"segment={label}" for gold in golds for label in gold.segments or ()})
    )


def vocabulary(golds: Sequence[Gold], domain: Domain, features: WordFeatures) -> tuple[str, ...]:
    """The features seen twice or more. Rarer ones are left to teach the network about unknown words."""
    counts: Counter[str] = Counter()
    words = Counter((word, gold.text.lang) for gold in golds for word in gold.text.words)
    for (word, lang), count in words.items():
        counts.update(dict.fromkeys(describe_word(word, lang, features, domain), count))
    for gold in golds:
        for column in describe_places(gold.text, match_patterns(domain, gold.text)):
            counts.update(column.values())
    return tuple(sorted(feature for feature, count in counts.items() if count > 1))


def flat_mentions(gold: Gold) -> list[Mention]:
    """BIO tags cannot nest: triggers come first, then fillers, then the longer mention."""
    in_events = facets_of(gold)
    ranked = sorted(gold.mentions, key=lambda m: (not m.is_trigger, m not in in_events, m.first - m.last))
    return without_overlaps(ranked)


def examples_of(gold: Gold, domain: Domain, windower: Windower) -> Iterator[Example]:
    text, config = gold.text, windower.config
    kinds = {kind: index for index, kind in enumerate(config.types)}
    tags = np.zeros(len(text.words), dtype=np.int64)
    facets = np.full((len(text.words), len(config.facets)), UNLABELLED, dtype=np.int8)
    in_events = facets_of(gold)
    for mention in flat_mentions(gold):
        begin = 1 + 2 * kinds[mention.type, mention.is_trigger]
        tags[mention.first : mention.last] = begin + 1
        tags[mention.first] = begin
        facets[mention.first : mention.last] = [facet in in_events[mention] for facet in config.facets]
    sentences = np.array(text.sentence_of)
    # Every token learns its sentence's segment, so the tagger can tell where a clause turns to another event.
    for column, facet in enumerate(config.facets):
        if facet.startswith("segment="):
            labels = [facet == f"segment={label}" for label in gold.segments or ()]
            facets[:, column] = np.array(labels)[sentences] if labels else UNLABELLED
    for window in windower(text, match_patterns(domain, text)):
        cut = slice(window.tokens.start, window.tokens.stop)
        inputs = {name: torch.tensor(values) for name, values in window.inputs.items()}
        yield Example(
            inputs, *map(torch.tensor, (tags[cut], facets[cut], sentences[cut] - sentences[cut][0]))
        )


def collate(examples: Sequence[Example], device: torch.device) -> Batch:
    def padded(rows: list[Tensor]) -> Tensor:
        return pad_sequence(rows, batch_first=True).to(device)

    inputs = {name: padded([example.inputs[name] for example in examples]) for name in examples[0].inputs}
    real = padded([torch.ones_like(example.tags, dtype=torch.bool) for example in examples])
    inputs["lengths"] = real.sum(dim=1)
    if "pieces" in inputs:
        inputs["piece_mask"] = padded([torch.ones_like(example.inputs["pieces"]) for example in examples])
    stride = 1 + max(int(example.sentences[-1]) for example in examples)
    return Batch(
        inputs,
        real,
        torch.cat([example.tags for example in examples]).to(device),
        torch.cat([example.facets for example in examples]).to(device, torch.float32),
        torch.cat([example.sentences + row * stride for row, example in enumerate(examples)]).to(device),
    )
