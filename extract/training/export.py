"""Writing a trained tagger as ONNX, so that running it needs no PyTorch."""

import logging
import warnings
from collections.abc import Sequence
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor, nn

from extract.training.network import OneWindow, TaggerNetwork

Window = dict[str, Tensor]

# SmoothQuant's α: how much of an input's unevenness moves into the weights.
_SMOOTHING = 0.7
# An encoder of this depth loses next to nothing in int8, so it is spared the extra products.
_SHALLOW_LAYERS = 6


@torch.no_grad()
def smooth_inputs(network: nn.Module, windows: Sequence[Window]) -> None:
    """Scale down each linear layer's largest input channels, and scale up their weights to match.

    The network gives the same results. But int8 rounds all of a layer's inputs on one scale, and in a deep
    encoder a few huge channels would drown the others. This follows SmoothQuant (Xiao et al., 2023).
    """
    peaks: dict[nn.Linear, Tensor] = {}

    def note_peaks(layer: nn.Linear, inputs: tuple[Tensor, ...]) -> None:
        peak = inputs[0].abs().flatten(end_dim=-2).amax(dim=0)
        peaks[layer] = peak.maximum(peaks.get(layer, peak))

    layers = (layer for layer in network.modules() if isinstance(layer, nn.Linear))
    hooks = [layer.register_forward_pre_hook(note_peaks) for layer in layers]
    for window in windows:
        network(*window.values())
    for hook in hooks:
        hook.remove()
    for layer, peak in peaks.items():
        usual = peak.median().clamp_min(1e-3)
        scale = (peak / usual).clamp_min(1) ** _SMOOTHING
        layer.weight.mul_(scale)
        layer.register_forward_pre_hook(lambda _, inputs, inverse=1 / scale: inputs[0] * inverse)


def export_network(network: TaggerNetwork, windows: Sequence[Window], path: Path) -> None:
    """Store the weights in int8. `windows` are samples of the input. The network is changed in place."""
    single, window = OneWindow(network).cpu().eval(), windows[0]
    if network.encoder is not None and network.encoder.config.num_hidden_layers > _SHALLOW_LAYERS:
        smooth_inputs(single, windows)
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but the newer one fixes an LSTM's length.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            single,
            tuple(window.values()),
            path,
            input_names=list(window),
            output_names=["logits"],
            dynamic_axes={
                name: {0: "pieces" if name == "pieces" else "words"} for name in [*window, "logits"]
            },
            opset_version=17,
            dynamo=False,
        )
    logging.disable(logging.WARNING)  # the quantiser logs advice through the root logger
    try:
        # Without reduce_range, products overflow on processors that lack VNNI.
        quantize_dynamic(path, path, ["MatMul", "Gather", "LSTM"], per_channel=True, reduce_range=True)
    finally:
        logging.disable(logging.NOTSET)
