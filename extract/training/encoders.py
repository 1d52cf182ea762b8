"""Pretrained encoders from Hugging Face or from a folder."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from tokenizers import Tokenizer
from torch import nn

from extract.errors import KgError
from extract.scoring.gold import Gold
from extract.training.recipe import TaggerRecipe

_LEAD_LAYERS = 6
_LEAD_PIECES = 40_000


@dataclass(frozen=True)
class Encoder:
    """A pretrained encoder. `frame` holds the special pieces that go before and after a window."""

    model: Any
    tokenizer: str  # as JSON
    frame: tuple[list[int], list[int]]
    longest_window: int


def load_encoder(name: str, most_layers: int | None = None) -> Encoder:
    """The encoder of this name or folder, or its first layers, ready for fine-tuning."""
    from transformers import AutoConfig, AutoModel, AutoTokenizer, logging

    logging.disable_progress_bar()  # type: ignore[no-untyped-call]
    logging.set_verbosity_error()  # type: ignore[no-untyped-call]  # or it lists each weight that is not used

    try:
        tokenizer: Any = AutoTokenizer.from_pretrained(name)
        config = AutoConfig.from_pretrained(name)
        # On a CPU, dropout in attention and the fused kernel's backward pass take much of a training step.
        config.update({key: 0.0 for key in config.to_dict() if "attention" in key and "dropout" in key})
        if most_layers:
            config.num_hidden_layers = min(most_layers, config.num_hidden_layers)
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


def _with_fewer_pieces(encoder: Encoder, texts: Sequence[str]) -> Encoder:
    """The encoder without the word pieces of other languages, which are most of a multilingual one's size.

    It keeps the pieces of `texts`, and then the commonest that are spelt in the same characters. Only a
    unigram tokenizer can lose pieces and still split every word; any other is left as it is.
    """
    tokenizer = json.loads(encoder.tokenizer)
    pieces = tokenizer["model"]["vocab"]
    if tokenizer["model"]["type"] != "Unigram" or len(pieces) <= _LEAD_PIECES:
        return encoder
    splitter = Tokenizer.from_str(encoder.tokenizer)
    splitter.no_truncation()
    # The special pieces come first, and keep their ids.
    special = range(1 + max(*encoder.frame[0], *encoder.frame[1], tokenizer["model"]["unk_id"]))
    kept = {*special, *(piece for text in texts for piece in splitter.encode(text).ids)}
    alphabet = {character for at in kept for character in pieces[at][0]}
    spare = [at for at, (piece, _) in enumerate(pieces) if at not in kept and alphabet.issuperset(piece)]
    spare.sort(key=lambda at: (len(pieces[at][0]) > 1, -pieces[at][1]))
    ids = sorted([*kept, *spare[: max(0, _LEAD_PIECES - len(kept))]])

    tokenizer["model"]["vocab"] = [pieces[at] for at in ids]
    tokenizer["added_tokens"] = [token for token in tokenizer["added_tokens"] if token["id"] in special]
    table = encoder.model.get_input_embeddings().weight[ids]
    encoder.model.set_input_embeddings(nn.Embedding.from_pretrained(table))  # type: ignore[no-untyped-call]
    return replace(encoder, tokenizer=json.dumps(tokenizer, ensure_ascii=False, separators=(",", ":")))


def encoder_for(recipe: TaggerRecipe, golds: Sequence[Gold]) -> Encoder | None:
    """The encoder that a recipe names, if any. One for the lead is cut down, to be fast and small."""
    if recipe.encoder is None:
        return None
    if not recipe.lead_only:
        return load_encoder(recipe.encoder)
    encoder = load_encoder(recipe.encoder, _LEAD_LAYERS)
    return _with_fewer_pieces(encoder, [gold.text.cleaned.text for gold in golds])
