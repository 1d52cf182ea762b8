"""JT: a transition system that emits entities and triggers in one pass, after Zhang et al. (IJCAI 2019).

OUT drops the next word, SHIFT adds it to the open span, and REDUCE closes that span with a type.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from torch import Tensor, nn

from benchmarks.cross_supervision.learning import Learner
from benchmarks.cross_supervision.task import Task, certain
from extract.training.examples import Batch

OUT, SHIFT, REDUCE = 0, 1, 2  # REDUCE + t closes a span of type t


class State(NamedTuple):
    """The open span is `start` to `next`. The last three are actions: the latest of each sort."""

    start: int = 0
    next: int = 0
    action: int = OUT
    entity: int = OUT
    trigger: int = OUT

    def after(self, action: int, entity_types: int) -> "State":
        start, at, _, entity, trigger = self
        if action < REDUCE:
            return State(start if action == SHIFT else at + 1, at + 1, action, entity, trigger)
        if action - REDUCE < entity_types:
            return State(at, at, action, action, trigger)
        return State(at, at, action, entity, action)


def oracle(tags: Sequence[int]) -> Iterator[int]:
    """The actions that give these BIO tags."""
    for tag, following in zip(tags, [*tags[1:], 0], strict=True):
        yield SHIFT if tag else OUT
        if tag and following != tag + tag % 2:
            yield REDUCE + (tag - 1) // 2


class Transitions(Learner):
    def __init__(self, task: Task) -> None:
        super().__init__(task)
        size, actions = self.network.output.in_features, REDUCE + len(task.config.types)
        self.entity_types = len(task.config.entity_types)
        self.network.output = nn.Linear(size, 3 * task.recipe.hidden)  # a word as first, last and next
        self.history = nn.ModuleList(nn.Embedding(actions, task.recipe.hidden) for _ in range(3))
        self.output = nn.Linear(task.recipe.hidden, actions)

    def _scores(self, words: Tensor, lengths: Tensor, rows: Tensor, states: Tensor) -> Tensor:
        start, at, *history = states.unbind(1)
        is_open, is_over = start < at, at >= lengths[rows]
        table = words.reshape(-1, self.output.in_features)

        def word(position: Tensor, part: int) -> Tensor:
            within = position.clamp(0, words.shape[1] - 1)
            return table.index_select(0, 3 * (rows * words.shape[1] + within) + part)

        seen = (word(start, 0) + word(at - 1, 1)) * is_open.unsqueeze(1) + word(at, 2) * ~is_over.unsqueeze(1)
        seen = seen + sum(0.1 * embed(actions) for embed, actions in zip(self.history, history, strict=True))
        barred = [is_open | is_over, is_over, *[~is_open] * (self.output.out_features - REDUCE)]
        scores: Tensor = self.output(seen.relu())
        return scores.masked_fill(torch.stack(barred, dim=1), -torch.inf)

    def loss(self, batch: Batch) -> Tensor:
        lengths, steps = batch.inputs["lengths"], []
        for row, tags in enumerate(torch.split(batch.tags, lengths.tolist())):
            state = State()
            for action in oracle(tags.tolist()):
                steps.append((row, action, *state))
                state = state.after(action, self.entity_types)
        table = torch.tensor(steps)
        scores = self._scores(self.padded(batch), lengths, table[:, 0], table[:, 2:])
        return nn.functional.cross_entropy(scores, table[:, 1])

    def forward(self, batch: Batch) -> Tensor:
        """Greedy decoding, with the sentences side by side."""
        words, lengths = self.padded(batch), batch.inputs["lengths"]
        tags = [[0] * length for length in lengths.tolist()]
        states = dict.fromkeys(range(len(tags)), State())
        while states:
            scores = self._scores(
                words, lengths, torch.tensor(list(states)), torch.tensor([*states.values()])
            )
            for (row, state), action in zip(list(states.items()), scores.argmax(dim=1).tolist(), strict=True):
                if action >= REDUCE:
                    begin = 1 + 2 * (action - REDUCE)
                    tags[row][state.start : state.next] = [begin] + [begin + 1] * (
                        state.next - state.start - 1
                    )
                states[row] = state.after(action, self.entity_types)
                if states[row].start == len(tags[row]):
                    del states[row]
        return torch.from_numpy(certain([tag for row in tags for tag in row], self.task.config))
