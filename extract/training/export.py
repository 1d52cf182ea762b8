"""Writing a trained tagger as ONNX, so that running it needs no PyTorch."""

import logging
import warnings
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import Tensor

from extract.training.network import OneWindow, TaggerNetwork


def export_network(network: TaggerNetwork, window: dict[str, Tensor], path: Path) -> None:
    """The weights are stored in int8."""
    with warnings.catch_warnings():
        # The tracing exporter is deprecated, but the newer one fixes an LSTM's length.
        warnings.simplefilter("ignore")
        torch.onnx.export(
            OneWindow(network).cpu().eval(),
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
