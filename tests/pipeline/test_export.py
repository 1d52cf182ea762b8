"""Storing a network's weights in int8."""

import copy

import torch
from torch import nn

from extract.training.export import smooth_inputs


def rounded_to_bytes(values):
    step = values.abs().max() / 127
    return (values / step).round() * step


def test_smoothing_keeps_the_results_and_saves_small_inputs_from_a_huge_one():
    torch.manual_seed(0)
    plain, rows = nn.Linear(32, 8), torch.randn(50, 32)
    rows[:, 0] *= 200
    plain.weight.data[:, 0] /= 200
    smoothed, exact = copy.deepcopy(plain), plain(rows)
    smooth_inputs(smoothed, [{"rows": rows[:25]}, {"rows": rows[25:]}])
    assert torch.allclose(smoothed(rows), exact, atol=1e-5)

    errors = []
    for layer in plain, smoothed:
        layer.register_forward_pre_hook(lambda _, inputs: rounded_to_bytes(inputs[0]))
        errors.append((layer(rows) - exact).abs().mean())
    assert errors[1] < errors[0] / 10
