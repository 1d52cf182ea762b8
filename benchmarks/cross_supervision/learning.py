"""The training loop that the neural systems share: the product's, with no checkpoint and no export."""

import copy
from collections.abc import Sequence
from typing import cast

import torch
from torch import Tensor, nn

from benchmarks.cross_supervision.speed import UnrolledBiLstm
from benchmarks.cross_supervision.task import Logits, Task
from extract.training.cross_supervision import CrossSupervision
from extract.training.devices import has_bf16
from extract.training.examples import Batch, Example, collate
from extract.training.network import BiLstm, TaggerNetwork
from extract.training.tagger import epoch_batches, optimiser_for, schedule_for, tagging_loss

CPU = torch.device("cpu")
_LARGE_BATCH = 64


class Learner(nn.Module):
    """The product's network and loss. Other systems put their own layers on it."""

    def __init__(self, task: Task, layer: CrossSupervision | None = None) -> None:
        super().__init__()
        torch.manual_seed(task.recipe.seed)
        self.task, self.layer = task, layer
        encoder = copy.deepcopy(task.encoder.model) if task.encoder else None
        self.network = TaggerNetwork(task.config, task.recipe, encoder)
        if task.recipe.batch >= _LARGE_BATCH:
            self.network.layers = nn.ModuleList(UnrolledBiLstm(cast(BiLstm, x)) for x in self.network.layers)

    def padded(self, batch: Batch) -> Tensor:
        """The network's output, by window and token."""
        inputs = batch.inputs
        if self.task.config.word_features == "word":
            inputs = inputs | {"words": inputs["words"][..., :1]}  # the other columns are constant
        with torch.autocast("cpu", torch.bfloat16, enabled=has_bf16(CPU)):
            rows: Tensor = self.network(**inputs)
        return rows.float()

    def forward(self, batch: Batch) -> Tensor:
        """The logits of each real token."""
        return self.padded(batch)[batch.real]

    def loss(self, batch: Batch) -> Tensor:
        return tagging_loss(self(batch), batch, self.layer, self.task.recipe)

    def learn(self, examples: Sequence[Example]) -> None:
        """The last epoch is kept, as the paper has no development part."""
        recipe = self.task.recipe
        batches = [
            batch for epoch in range(recipe.epochs) for batch in epoch_batches(examples, recipe, epoch)
        ]
        optimiser = optimiser_for(self, recipe)
        schedule = schedule_for(optimiser, len(batches))
        self.train()
        for chosen in batches:
            optimiser.zero_grad()
            torch.autograd.backward(self.loss(collate(chosen, CPU)))
            nn.utils.clip_grad_norm_(self.parameters(), 1.0)
            optimiser.step()
            schedule.step()

    @torch.inference_mode()
    def read(self, examples: Sequence[Example]) -> list[Logits]:
        self.eval()
        order = sorted(range(len(examples)), key=lambda at: len(examples[at].tags))
        found: dict[int, Logits] = {}
        for start in range(0, len(order), _LARGE_BATCH):
            chosen = order[start : start + _LARGE_BATCH]
            batch = collate([examples[at] for at in chosen], CPU)
            rows = self(batch).split(batch.inputs["lengths"].tolist())
            found.update(zip(chosen, (part.numpy() for part in rows), strict=True))
        return [found[at] for at in range(len(examples))]

    def run(self) -> list[Logits]:
        self.learn(self.task.train_examples)
        return self.read(self.task.unseen_examples)
