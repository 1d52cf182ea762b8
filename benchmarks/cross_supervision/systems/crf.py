"""The BiLSTM under a linear-chain CRF."""

import torch
from torch import Tensor, nn

from benchmarks.cross_supervision.learning import Learner
from benchmarks.cross_supervision.task import Task, certain, tag_count
from extract.training.examples import Batch

_FORBIDDEN = -30.0


class Crf(Learner):
    """A sentence starts as if after O, and an I tag may only follow a tag of its own type."""

    def __init__(self, task: Task) -> None:
        super().__init__(task)
        tags = torch.arange(tag_count(task.config))
        kinds = (tags + 1) // 2
        self.forbidden = (tags > 0) & (tags % 2 == 0) & (kinds.unsqueeze(1) != kinds)
        self.learnt = nn.Parameter(torch.zeros(len(tags), len(tags)))

    @property
    def transitions(self) -> Tensor:
        return self.learnt.masked_fill(self.forbidden, _FORBIDDEN)

    def log_partition(self, emissions: Tensor, real: Tensor) -> Tensor:
        """By the forward algorithm, scaled at each step."""
        peaks = emissions.detach().amax(dim=-1)
        moves, totals = self.transitions.exp(), []
        belief = torch.eye(len(moves))[0].expand(len(emissions), -1)
        for scores in (emissions - peaks.unsqueeze(-1)).exp().unbind(1):
            belief = (belief @ moves) * scores
            totals.append(belief.sum(dim=1))
            belief = belief / totals[-1].unsqueeze(1)
        return (torch.stack(totals, dim=1).log() + peaks)[real].sum()

    def loss(self, batch: Batch) -> Tensor:
        emissions = self.padded(batch)
        tags = torch.zeros_like(batch.real, dtype=torch.int64).masked_scatter(batch.real, batch.tags)
        before = nn.functional.pad(tags[:, :-1], (1, 0))
        gold = emissions.gather(2, tags.unsqueeze(-1)).squeeze(-1) + self.transitions[before, tags]
        return (self.log_partition(emissions, batch.real) - gold[batch.real].sum()) / len(batch.tags)

    def viterbi(self, emissions: Tensor, real: Tensor) -> Tensor:
        transitions, pointers = self.transitions, []
        best = transitions[0] + emissions[:, 0]
        for step in range(1, emissions.shape[1]):
            reached, pointer = (best.unsqueeze(2) + transitions).max(dim=1)
            going = real[:, step, None]
            best = torch.where(going, reached + emissions[:, step], best)
            pointers.append(torch.where(going, pointer, torch.arange(len(transitions))))
        path = [best.argmax(dim=1, keepdim=True)]
        for pointer in reversed(pointers):
            path.append(pointer.gather(1, path[-1]))
        return torch.cat(path[::-1], dim=1)[real]

    def forward(self, batch: Batch) -> Tensor:
        tags = self.viterbi(self.padded(batch), batch.real)
        return torch.from_numpy(certain(tags.tolist(), self.task.config))
