"""Training the tagger: cross-entropy and cross-supervision, with early stopping and checkpoints."""

import copy
import heapq
import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import torch
from rich.progress import Progress
from torch import Tensor, nn

from extract.domains.schema import Domain
from extract.pipeline.records.mentions import likeliest
from extract.pipeline.tagging.inputs import TaggerConfig, Windower
from extract.pipeline.tagging.known import known_features
from extract.pipeline.tagging.patterns import match_patterns
from extract.pipeline.tagging.tagger import CONFIG, NETWORK, TOKENIZER, NeuralTagger, Tagger
from extract.scoring.gold import Gold
from extract.text.tokens import LONGEST_SENTENCE
from extract.training.cross_supervision import CrossSupervision
from extract.training.devices import has_bf16
from extract.training.encoders import Encoder, encoder_for
from extract.training.examples import (
    UNLABELLED,
    Batch,
    Example,
    article_belief_names,
    belief_names,
    collate,
    vocabulary,
)
from extract.training.export import export_network
from extract.training.known import list_known, training_examples
from extract.training.matrix import TypeMatrix
from extract.training.nesting import plan_tiers
from extract.training.network import OneWindow, TaggerNetwork
from extract.training.recipe import TaggerRecipe

CHECKPOINT = "checkpoint.pt"
_BELIEF_WEIGHT = 0.3
_EXPORT_SAMPLES = 16
_FEWEST_STEPS = 300  # a tiny corpus gets smaller batches, not fewer updates


def configure(
    golds: Sequence[Gold], domain: Domain, recipe: TaggerRecipe, encoder: Encoder | None
) -> TaggerConfig:
    """The inputs and outputs of a tagger that learns from these documents."""
    types = sorted({(mention.type, mention.is_trigger) for gold in golds for mention in gold.mentions})
    known = list_known(golds) if recipe.word_features == "all" else None
    return TaggerConfig(
        known=known,
        entity_types=tuple(name for name, is_trigger in types if not is_trigger),
        trigger_types=tuple(name for name, is_trigger in types if is_trigger),
        beliefs=belief_names(golds),
        article_beliefs=article_belief_names(golds),
        lead_only=recipe.lead_only,
        tiers=plan_tiers(golds),
        word_features=recipe.word_features,
        vocabulary=(
            *vocabulary(golds, domain, recipe.word_features),
            *sorted(known_features(types) if known else ()),
        ),
        window=recipe.window,
        longest_window=encoder.longest_window if encoder else LONGEST_SENTENCE,
        piece_frame=encoder.frame if encoder else None,
    )


def epoch_batches(examples: Sequence[Example], recipe: TaggerRecipe, epoch: int) -> list[list[Example]]:
    """An epoch's batches, each of windows of about one length. Every epoch has as many."""
    chance = random.Random(f"{recipe.seed}/{epoch}")
    empty = [example for example in examples if not example.tags.any()]
    chosen = [example for example in examples if example.tags.any()]
    chosen += chance.sample(empty, round(recipe.empty_share * len(empty)))
    chosen.sort(key=lambda e: len(e.inputs.get("pieces", e.tags)) * chance.uniform(0.95, 1.05))
    size = max(1, min(recipe.batch, len(chosen) * recipe.epochs // _FEWEST_STEPS))
    batches = [chosen[start : start + size] for start in range(0, len(chosen), size)]
    chance.shuffle(batches)
    return batches


def _article_loss(logits: Tensor, batch: Batch) -> Tensor:
    """The mean loss of the examples' beliefs about their articles, which are the means of their tokens'."""
    rows = batch.real.nonzero()[:, 0]
    means = torch.zeros_like(batch.article_beliefs).index_add(0, rows, logits) / batch.real.sum(
        1, keepdim=True
    )
    weights = (batch.article_beliefs != UNLABELLED) * batch.article_weights[:, None]
    targets = batch.article_beliefs.clamp_min(0)
    return nn.functional.binary_cross_entropy_with_logits(means, targets, weights, reduction="sum") / len(
        means
    )


def tagging_loss(
    logits: Tensor, batch: Batch, layer: CrossSupervision | None, recipe: TaggerRecipe
) -> Tensor:
    """Cross-entropy on the tags, cross-supervision with the share `alpha`, and the beliefs' losses."""
    tiers, article = logits.tensor_split([logits.shape[1] - batch.article_beliefs.shape[1]], dim=1)
    tags, beliefs = tiers.reshape(len(batch.tags), -1).tensor_split([batch.allowed.shape[1]], dim=1)
    loss = (tags.logsumexp(1) - tags.masked_fill(~batch.allowed, -torch.inf).logsumexp(1)).sum() / len(logits)
    if layer is not None:
        loss = (1 - recipe.alpha) * loss + recipe.alpha * layer(tags, batch.tags, batch.sentences)  # Eq. 11
    known = batch.beliefs != UNLABELLED
    misses = nn.functional.binary_cross_entropy_with_logits(
        beliefs[known], batch.beliefs[known], reduction="sum"
    )
    return (
        loss + _BELIEF_WEIGHT * misses / len(logits) + recipe.article_weight * _article_loss(article, batch)
    )


def in_pytorch(network: TaggerNetwork, windower: Windower) -> Tagger:
    """The network as it stands, in fp32, behind the exported tagger's interface."""
    single, device = OneWindow(network).eval(), network.output.weight.device

    @torch.inference_mode()
    def run(inputs: dict[str, Any]) -> Any:
        return single(*(torch.tensor(values, device=device) for values in inputs.values())).cpu().numpy()

    return NeuralTagger(windower, run)


def span_f1(tagger: Tagger, golds: Sequence[Gold], domain: Domain) -> float:
    """The F1 of the likeliest mentions, in per cent."""
    right = total = 0
    for gold in golds:
        said = {m.key for m in likeliest(tagger.tag(gold.text, match_patterns(domain, gold.text)).mentions)}
        right += len(said & {mention.key for mention in gold.mentions})
        total += len(said) + len(gold.mentions)
    return 200 * right / max(total, 1)


def optimiser_for(network: nn.Module, recipe: TaggerRecipe) -> torch.optim.Optimizer:
    """AdamW, with a rate of its own for a pretrained encoder."""
    trained = [("encoder." in name, p) for name, p in network.named_parameters() if p.requires_grad]
    groups = [
        {"params": [p for pretrained, p in trained if not pretrained], "lr": recipe.learning_rate},
        {"params": [p for pretrained, p in trained if pretrained], "lr": recipe.encoder_rate},
    ]
    return torch.optim.AdamW(groups, weight_decay=0.01, fused=True)


def schedule_for(optimiser: torch.optim.Optimizer, total: int) -> torch.optim.lr_scheduler.LRScheduler:
    """The rate rises, holds, and falls to nothing at step `total`."""
    return torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (0.06 * total), (total - step) / (0.7 * total), 1)
    )


def train_tagger(
    train: Sequence[Gold],
    dev: Sequence[Gold],
    domain: Domain,
    matrix: TypeMatrix | None,
    recipe: TaggerRecipe,
    folder: Path,
    progress: Progress,
    device: torch.device,
) -> None:
    """Write the tagger to `folder`, going on from the checkpoint there if it has one.

    The epoch that tags `dev` best is kept; with no `dev`, the last one.
    """
    torch.manual_seed(recipe.seed)
    encoder = encoder_for(recipe, train)
    config = configure(train, domain, recipe, encoder)
    windower = Windower(config, domain, encoder.tokenizer if encoder else None)
    examples = training_examples(train, domain, windower)
    network = TaggerNetwork(config, recipe, encoder.model if encoder else None).to(device)
    layer = None
    if matrix is not None and recipe.alpha and matrix.values.any():
        layer = CrossSupervision(matrix, config, domain.coarse).to(device)
    steps = len(epoch_batches(examples, recipe, 0))
    total = steps * recipe.epochs
    optimiser = optimiser_for(network, recipe)
    schedule = schedule_for(optimiser, total)
    parts: dict[str, Any] = {"network": network, "optimiser": optimiser, "schedule": schedule}
    state: dict[str, Any] = {"scores": [], "best": None}
    folder.mkdir(parents=True, exist_ok=True)
    if (folder / CHECKPOINT).exists():
        state = torch.load(folder / CHECKPOINT, map_location=device)
        for name, part in parts.items():
            part.load_state_dict(state[name])

    scores: list[float] = state["scores"]
    task = progress.add_task(f"Training {folder.name}", total=total, completed=steps * len(scores))
    for epoch in range(len(scores), recipe.epochs):
        if any(scores) and epoch - 1 - scores.index(max(scores)) >= recipe.patience:
            break
        torch.manual_seed(recipe.seed * 1000 + epoch)
        network.train()
        for chosen in epoch_batches(examples, recipe, epoch):
            batch = collate(chosen, device)
            with torch.autocast(
                device.type, torch.bfloat16, enabled=encoder is not None and has_bf16(device)
            ):
                logits = network(**batch.inputs)[batch.real]
            optimiser.zero_grad()
            torch.autograd.backward(tagging_loss(logits.float(), batch, layer, recipe))
            nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            progress.advance(task)
        scores.append(span_f1(in_pytorch(network, windower), dev, domain))
        if scores[-1] == max(scores):
            state["best"] = copy.deepcopy(network.state_dict())
        if dev:
            progress.console.print(f"Epoch {epoch + 1}: span F1 {scores[-1]:.1f} on the development part")
        torch.save(
            state | {name: part.state_dict() for name, part in parts.items()}, folder / "checkpoint.new"
        )
        (folder / "checkpoint.new").replace(folder / CHECKPOINT)
    progress.remove_task(task)

    network.load_state_dict(state["best"])
    longest = heapq.nlargest(_EXPORT_SAMPLES, examples, key=lambda example: len(example.tags))
    export_network(network, [example.inputs for example in longest], folder / NETWORK)
    if encoder:
        (folder / TOKENIZER).write_text(encoder.tokenizer, "utf-8")
    (folder / CONFIG).write_text(config.model_dump_json(), "utf-8")  # last: it marks the tagger as finished
