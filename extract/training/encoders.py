"""Pretrained encoders from Hugging Face or from a folder."""

from dataclasses import dataclass
from typing import Any

from extract.errors import KgError


@dataclass(frozen=True)
class Encoder:
    """A pretrained encoder. `frame` holds the special pieces that go before and after a window."""

    model: Any
    tokenizer: str  # as JSON
    frame: tuple[list[int], list[int]]
    longest_window: int


def load_encoder(name: str) -> Encoder:
    """The encoder of this name or folder, ready for fine-tuning."""
    from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]

    try:
        tokenizer: Any = AutoTokenizer.from_pretrained(name)
        config = AutoConfig.from_pretrained(name)
        # On a CPU, dropout in attention and the fused kernel's backward pass take much of a training step.
        config.update({key: 0.0 for key in config.to_dict() if "attention" in key and "dropout" in key})
        model = AutoModel.from_pretrained(name, config=config, attn_implementation="eager").float()
    except (OSError, ValueError) as error:
        cause = str(error).splitlines()[0]
        raise KgError(
            f"Cannot load the encoder {name!r}. Give a Hugging Face name or a folder. {cause}"
        ) from error
    # From a folder without tokenizer files, transformers makes one that knows only the special pieces.
    if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids):
        raise KgError(f"The encoder {name!r} has no fast tokenizer (tokenizer.json). Choose another.")
    # The word pieces' table is most of a small encoder, and a few epochs touch little of it.
    model.get_input_embeddings().requires_grad_(False)
    probe = tokenizer("a", return_special_tokens_mask=True)
    ids, special = probe["input_ids"], probe["special_tokens_mask"]
    frame = ids[: special.index(0)], ids[len(ids) - special[::-1].index(0) :]
    longest = min(256, getattr(model.config, "max_position_embeddings", 512) - 6)
    return Encoder(model, tokenizer.backend_tokenizer.to_str(), frame, longest)
