"""Choosing the device. An old card is imitated by raising the errors that PyTorch raises for one."""

import pytest
import torch

from extract.errors import KgError
from extract.training.devices import choose_device

FAULTS = [
    torch.AcceleratorError(
        "CUDA error: no kernel image is available for execution on the device\nSearch for"
    ),
    RuntimeError(
        "cuDNN version 91100 is not compatible with devices with SM < 7.5. Please install a version"
    ),
    torch.cuda.DeferredCudaCallError("CUDA call failed lazily at initialization with error: busy"),
]


@pytest.fixture(params=FAULTS, ids=["no kernel", "cudnn", "start"])
def old_card(request, monkeypatch):
    def fail(*_):
        raise request.param

    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.nn.LSTM, "to", fail)
    return str(request.param)[:30]


def test_a_card_that_pytorch_cannot_use_falls_back_on_the_cpu_and_says_why(old_card):
    notes = []
    assert choose_device("auto", notes.append).type == "cpu"
    [note] = notes
    assert old_card in note and "\n" not in note


def test_a_card_that_is_asked_for_by_name_is_refused_if_it_fails(old_card):
    with pytest.raises(KgError, match=r"cannot train on cuda:1 .* Use --device cpu"):
        choose_device("cuda:1", pytest.fail)
    assert choose_device("cpu", pytest.fail).type == "cpu"


def test_a_card_that_works_is_taken(monkeypatch):
    ones = torch.ones
    monkeypatch.setattr(torch.cuda, "is_available", lambda: True)
    monkeypatch.setattr(torch.nn.LSTM, "to", lambda self, device: self)
    monkeypatch.setattr(torch, "ones", lambda *size, device: ones(*size))
    assert choose_device("auto", pytest.fail).type == "cuda"
