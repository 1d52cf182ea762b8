"""A graph convolution behind the BiLSTM, after GraphRel (Fu, Li and Ma, 2019), with no parser."""

import torch
from torch import Tensor, nn

from benchmarks.cross_supervision.learning import Learner
from benchmarks.cross_supervision.task import Task
from extract.training.examples import Batch

_EDGE_SIZE = 32


class Gcn(Learner):
    """Three kinds of edge: to the word before, to the word after, and weighted ones that it predicts."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        size = self.network.output.in_features
        self.output = self.network.output
        self.network.add_module("output", nn.Identity())
        self.ends = nn.Linear(size, 2 * _EDGE_SIZE)
        self.convolution = nn.Linear(3 * size, size)

    def forward(self, batch: Batch) -> Tensor:
        words = self.padded(batch) * batch.real.unsqueeze(-1)
        heads, tails = self.ends(words).chunk(2, dim=-1)
        edges = (heads @ tails.mT / _EDGE_SIZE**0.5).masked_fill(~batch.real.unsqueeze(1), -torch.inf)
        line = nn.functional.pad(words, (0, 0, 1, 1))
        neighbours = torch.cat([line[:, :-2], line[:, 2:], edges.softmax(dim=-1) @ words], dim=-1)
        heard = self.convolution(neighbours[batch.real]).relu()
        logits: Tensor = self.output(words[batch.real] + self.network.dropout(heard))
        return logits
