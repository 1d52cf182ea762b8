"""Labelled documents as the tagger's training examples."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from extract.domains.schema import Domain
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.segments import SEGMENTS
from extract.pipeline.tagging.beliefs import (
    HAS_MAIN_EVENT,
    has_attribute,
    in_event,
    in_event_type,
    in_segment,
    in_slot,
)
from extract.pipeline.tagging.inputs import Windower, WordInputs, describe_positions, describe_word
from extract.pipeline.tagging.patterns import match_patterns
from extract.scoring.gold import Gold
from extract.training.nesting import place_in_tiers

UNLABELLED = -1


@dataclass(frozen=True, slots=True)
class Example:
    """One window with, for each token and then each tier, its tag, its beliefs and its sentence's number.

    `like_outside` marks the tags that a token without a label may have: O, and those of any type that its
    document leaves unlabelled. Only a first window has `article_beliefs`, which count by `article_weight`.
    """

    inputs: dict[str, Tensor]
    tags: Tensor
    beliefs: Tensor
    sentences: Tensor
    like_outside: Tensor
    article_beliefs: Tensor
    article_weight: float


@dataclass(frozen=True, slots=True)
class Batch:
    """Examples with padded inputs. The targets have a row for each tier of each token that `real` picks.

    `allowed` marks each row's right tags. The `article` targets have a row for each example.
    """

    inputs: dict[str, Tensor]
    real: Tensor
    tags: Tensor
    beliefs: Tensor
    sentences: Tensor
    allowed: Tensor
    article_beliefs: Tensor
    article_weights: Tensor


def beliefs_of(gold: Gold) -> dict[Mention, set[str]]:
    """The beliefs that the labelled events make true of each mention."""
    beliefs: dict[Mention, set[str]] = defaultdict(set)
    for event in gold.events:
        shared = {in_event_type(event.type), in_event(event.main)}
        for trigger in event.triggers:
            beliefs[trigger] |= shared | {
                has_attribute(name, value) for name, value in event.attributes.items()
            }
        for slot, fillers in event.slots.items():
            for filler in fillers:
                beliefs[filler] |= shared | {in_slot(slot)}
    return beliefs


def belief_names(golds: Sequence[Gold]) -> tuple[str, ...]:
    """The beliefs that some document makes true, which are those that a network can learn."""
    of_mentions = {belief for gold in golds for beliefs in beliefs_of(gold).values() for belief in beliefs}
    return tuple(sorted(of_mentions | {in_segment(label) for gold in golds for label in gold.segments or ()}))


def main_attribute_values(golds: Sequence[Gold]) -> dict[str, list[str]]:
    """The values of each attribute that every main event has, wherever it was looked for."""
    events = [(gold, event) for gold in golds if (event := gold.main_event)]
    return {
        name: sorted({event.attributes[name] for _, event in events if name in event.attributes})
        for name in sorted({name for _, event in events for name in event.attributes})
        if all(name in event.attributes or not gold.looked_for(name) for gold, event in events)
    }


def article_belief_names(golds: Sequence[Gold]) -> tuple[str, ...]:
    """What a network can learn of an article's main event. That is nothing where the corpus marks none."""
    types = sorted({event.type for gold in golds if (event := gold.main_event)})
    attributes = [
        has_attribute(name, v) for name, values in main_attribute_values(golds).items() for v in values
    ]
    return (HAS_MAIN_EVENT, *map(in_event_type, types), *attributes) if types else ()


def _article_beliefs(gold: Gold, domain: Domain, names: Sequence[str]) -> list[int]:
    """The right value of each of the outputs called `names`, where the labels settle it."""
    event = gold.main_event
    known: dict[str, int] = {
        in_event_type(name): 0 for name in domain.events if event or gold.looked_for(name)
    }
    if event is None:
        known |= {HAS_MAIN_EVENT: 0} if len(known) == len(domain.events) else {}
    else:
        known |= {HAS_MAIN_EVENT: 1, in_event_type(event.type): 1}
        for attribute, value in event.attributes.items():
            known |= {name: 0 for name in names if name.startswith(has_attribute(attribute, ""))}
            known[has_attribute(attribute, value)] = 1
    return [known.get(name, UNLABELLED) for name in names]


def vocabulary(golds: Sequence[Gold], domain: Domain, features: WordInputs) -> tuple[str, ...]:
    """The features seen twice or more. Rarer ones are left to teach the network about unknown words."""
    counts: Counter[str] = Counter()
    words = Counter((word, gold.text.lang) for gold in golds for word in gold.text.words)
    for (word, lang), count in words.items():
        counts.update(dict.fromkeys(describe_word(word, lang, features, domain), count))
    for gold in golds:
        for column in describe_positions(gold.text, match_patterns(domain, gold.text)):
            counts.update(column.values())
    return tuple(sorted(feature for feature, count in counts.items() if count > 1))


def examples_of(gold: Gold, domain: Domain, windower: Windower, weight: float = 1.0) -> Iterator[Example]:
    """The windows of a document, with their targets. `weight` is that of its article's beliefs."""
    text, config = gold.text, windower.config
    kinds = {kind: index for index, kind in enumerate(config.types)}
    tags = np.zeros((len(text.words), config.tier_count), dtype=np.int64)
    beliefs = np.full((*tags.shape, len(config.beliefs)), UNLABELLED, dtype=np.int8)
    in_events = beliefs_of(gold)
    for mention, tier in place_in_tiers(gold, config.tiers).items():
        begin = 1 + 2 * kinds[mention.type, mention.is_trigger]
        tokens = slice(mention.first, mention.last)
        tags[tokens, tier] = begin + 1
        tags[mention.first, tier] = begin
        beliefs[tokens, tier] = [belief in in_events[mention] for belief in config.beliefs]
    sentences = np.array(text.sentence_of)
    # Every token learns its sentence's segment, so the tagger can tell where a clause turns to another event.
    for segment in SEGMENTS:
        if in_segment(segment) in config.beliefs:
            labels = [label == segment for label in gold.segments or ()]
            column = config.beliefs.index(in_segment(segment))
            beliefs[..., column] = np.array(labels)[sentences, None] if labels else UNLABELLED
    for attribute in gold.document.unlabelled:
        beliefs[..., [name.startswith(has_attribute(attribute, "")) for name in config.beliefs]] = UNLABELLED
    like_outside = torch.tensor(
        [True, *(not gold.looked_for(name) for name, _ in config.types for _ in "BI")]
    )
    article = torch.tensor(_article_beliefs(gold, domain, config.article_beliefs), dtype=torch.int8)
    for window in windower(text, match_patterns(domain, text)):
        cut = slice(window.tokens.start, window.tokens.stop)
        inputs = {name: torch.tensor(values) for name, values in window.inputs.items()}
        yield Example(
            inputs,
            torch.tensor(tags[cut]).flatten(),
            torch.tensor(beliefs[cut]).flatten(0, 1),
            torch.tensor(sentences[cut] - sentences[cut][0]).repeat_interleave(config.tier_count),
            like_outside,
            torch.full_like(article, UNLABELLED) if cut.start else article,
            weight,
        )


def collate(examples: Sequence[Example], device: torch.device) -> Batch:
    """Some examples as one batch on a device."""

    def padded(rows: list[Tensor]) -> Tensor:
        return pad_sequence(rows, batch_first=True).to(device)

    inputs = {name: padded([example.inputs[name] for example in examples]) for name in examples[0].inputs}
    real = padded([torch.ones(len(example.inputs["words"]), dtype=torch.bool) for example in examples])
    inputs["lengths"] = real.sum(dim=1)
    if "pieces" in inputs:
        inputs["piece_mask"] = padded([torch.ones_like(example.inputs["pieces"]) for example in examples])
    stride = 1 + max(int(example.sentences[-1]) for example in examples)
    tags = torch.cat([example.tags for example in examples])
    like_outside = torch.cat([example.like_outside.expand(len(example.tags), -1) for example in examples])
    allowed = torch.where(
        tags[:, None] == 0, like_outside, tags[:, None] == torch.arange(like_outside.shape[1])
    )
    return Batch(
        inputs,
        real,
        tags.to(device),
        torch.cat([example.beliefs for example in examples]).to(device, torch.float32),
        torch.cat([example.sentences + row * stride for row, example in enumerate(examples)]).to(device),
        allowed.to(device),
        torch.stack([example.article_beliefs for example in examples]).to(device, torch.float32),
        torch.tensor([example.article_weight for example in examples], device=device),
    )
