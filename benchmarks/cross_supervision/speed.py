"""A quicker stand-in for the product's BiLSTM layer, which halves the time of a run at the paper's size."""

import torch
from torch import Tensor, nn

from extract.training.network import BiLstm


def _unrolled(lstm: nn.LSTM, rows: Tensor, order: range, lengths: Tensor) -> Tensor:
    inward, weights, *biases = lstm.parameters()
    inputs = nn.functional.linear(rows, inward, biases[0] + biases[1])
    recurrent = weights.T.to(inputs.dtype).contiguous()
    state = cell = inputs.new_zeros(len(lengths), lstm.hidden_size)
    steps, shortest, states = inputs.unbind(), int(lengths.min()), {}
    for step in order:
        gates = torch.addmm(steps[step], state, recurrent).view(len(lengths), 4, -1)
        admit, keep, new, show = gates.unbind(1)
        cell = torch.addcmul(keep.sigmoid() * cell, admit.sigmoid(), new.contiguous().tanh())
        if step >= shortest:
            cell = cell * (step < lengths).unsqueeze(1)
        state = states[step] = show.sigmoid() * cell.tanh()
    return torch.stack([states[step] for step in sorted(order)], dim=1)


class UnrolledBiLstm(nn.Module):
    """Step by step, so that the backward pass is in bf16 too. That pays only with large batches."""

    def __init__(self, layer: BiLstm) -> None:
        super().__init__()
        self.layer = layer

    def forward(self, rows: Tensor, lengths: Tensor) -> Tensor:
        if torch.is_autocast_enabled("cpu"):
            rows = rows.bfloat16()
        rows, order = rows.transpose(0, 1).contiguous(), range(rows.shape[1])
        onward = _unrolled(self.layer.onward, rows, order, lengths)
        return torch.cat([onward, _unrolled(self.layer.backward, rows, order[::-1], lengths)], dim=-1)
