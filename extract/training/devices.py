"""The device that a tagger is trained on."""

import warnings
from collections.abc import Callable

import torch

from extract.errors import KgError

CPU = torch.device("cpu")


def _fault(device: torch.device) -> str | None:
    """Why PyTorch cannot train on a device, or None if it can.

    `torch.cuda.is_available()` is true even of a card that this build has no code for. PyTorch only warns of
    that, and fails at the first kernel or when cuDNN starts, so the sure test is to run a small LSTM.
    """
    try:
        with warnings.catch_warnings(action="ignore"):
            outputs, _ = torch.nn.LSTM(2, 2).to(device)(torch.ones(1, 2, device=device))
            outputs.sum().backward()
            outputs.sum().item()  # kernels run in the background, and report a failure only when waited for
    except (RuntimeError, AssertionError, torch.cuda.DeferredCudaCallError) as error:
        return str(error).strip().partition("\n")[0].partition(". ")[0].rstrip(".")
    return None


def choose_device(name: str, note: Callable[[str], None]) -> torch.device:
    """The device of this name. `auto` is the GPU if PyTorch can use it, and otherwise the CPU."""
    if name == "cpu" or (name == "auto" and not torch.cuda.is_available()):
        return CPU
    device = torch.device("cuda" if name == "auto" else name)
    fault = _fault(device)
    if fault is None:
        return device
    if name != "auto":
        raise KgError(f"PyTorch cannot train on {name} ({fault}). Use --device cpu.")
    note(f"PyTorch cannot use this machine's GPU ({fault}), so training runs on the CPU.")
    return CPU


def has_bf16(device: torch.device) -> bool:
    """Whether the device computes in bfloat16 by itself, and so faster than in single precision."""
    if device.type == "cuda":
        with torch.cuda.device(device):
            return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())
