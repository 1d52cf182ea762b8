"""The tagger's network: word embeddings or a pretrained encoder, a BiLSTM, and a score per tag."""

from typing import Any

import torch
from torch import Tensor, nn

from extract.pipeline.tagging.inputs import TaggerConfig
from extract.training.recipe import TaggerRecipe


def _pick(rows: Tensor, positions: Tensor) -> Tensor:
    return rows.gather(1, positions.unsqueeze(-1).expand(-1, -1, rows.shape[-1]))


class ByteDropout(nn.Dropout):
    """Draws a byte for each value, where PyTorch draws a double. The rate is rounded to 256ths."""

    def forward(self, rows: Tensor) -> Tensor:
        if not self.training:
            return rows
        words = torch.empty(rows.numel() // 8 + 1, dtype=torch.int64, device=rows.device)
        words.random_(-(2**63), None)
        dropped = round(256 * self.p)
        kept = words.view(torch.uint8)[: rows.numel()].view(rows.shape).ge_(dropped)
        return rows * kept.to(rows.dtype).mul_(256 / (256 - dropped))


class BiLstm(nn.Module):
    """Each row is reversed within its own length. That equals a packed BiLSTM, which is slow on a CPU."""

    def __init__(self, size: int, hidden: int) -> None:
        super().__init__()
        self.onward = nn.LSTM(size, hidden, batch_first=True)
        self.backward = nn.LSTM(size, hidden, batch_first=True)

    def forward(self, rows: Tensor, lengths: Tensor | None) -> Tensor:
        def reverse(values: Tensor) -> Tensor:
            if lengths is None:
                return values.flip(1)
            steps = torch.arange(values.shape[1], device=values.device)
            return _pick(values, (lengths.unsqueeze(1) - 1 - steps) % values.shape[1])

        return torch.cat([self.onward(rows)[0], reverse(self.backward(reverse(rows))[0])], dim=-1)


class TaggerNetwork(nn.Module):
    """Gives a row per token: the logits of each tier's BIO tags and beliefs, then the article's beliefs."""

    def __init__(self, config: TaggerConfig, recipe: TaggerRecipe, encoder: Any = None) -> None:
        super().__init__()
        self.encoder = encoder
        self.embedding = nn.Embedding(len(config.vocabulary) + 1, recipe.embedding)
        nn.init.normal_(self.embedding.weight, std=0.2)
        self.dropout = ByteDropout(recipe.dropout)
        self.word_dropout = recipe.word_dropout
        encoded = encoder.config.hidden_size if encoder is not None else 0
        sizes = [recipe.embedding + encoded] + [2 * recipe.hidden] * (recipe.layers - 1)
        self.layers = nn.ModuleList(BiLstm(size, recipe.hidden) for size in sizes)
        outputs = config.tier_count * config.tier_width + len(config.article_beliefs)
        self.output = nn.Linear(2 * recipe.hidden + encoded, outputs)

    def forward(
        self,
        words: Tensor,
        pieces: Tensor | None = None,
        heads: Tensor | None = None,
        lengths: Tensor | None = None,
        piece_mask: Tensor | None = None,
    ) -> Tensor:
        """The logits of a batch. `lengths` and `piece_mask` tell padding from text, if there is any."""
        if self.training and self.word_dropout:
            # Hiding a word with its affixes teaches the network to read names that it has never seen.
            hidden = torch.rand(*words.shape[:2], 1, device=words.device) < self.word_dropout
            words = words.masked_fill(hidden & (torch.arange(words.shape[2], device=words.device) < 3), 0)
        encoded = []
        if heads is not None:
            encoded = [_pick(self.encoder(input_ids=pieces, attention_mask=piece_mask)[0], heads)]
        rows = torch.cat([self.embedding(words).sum(dim=2), *encoded], dim=-1)
        for layer in self.layers:
            rows = layer(self.dropout(rows), lengths)
        logits: Tensor = self.output(self.dropout(torch.cat([rows, *encoded], dim=-1)))
        return logits


class OneWindow(nn.Module):
    """The network on a single window, as it is exported."""

    def __init__(self, network: TaggerNetwork) -> None:
        super().__init__()
        self.network = network

    def forward(self, *inputs: Tensor) -> Tensor:
        logits: Tensor = self.network(*(values.unsqueeze(0) for values in inputs))
        return logits.squeeze(0)
