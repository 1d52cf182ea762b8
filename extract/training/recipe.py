"""The settings of a training run."""

from collections.abc import Collection
from typing import Literal

import numpy as np
from pydantic import BaseModel, Field

from extract.pipeline.tagging.inputs import WordInputs
from extract.training.matrix import TypeMatrix

ENCODERS = {
    "english": "sentence-transformers/all-MiniLM-L6-v2",
    "accurate": "FacebookAI/roberta-base",
    "multilingual": "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
}


class GivenMatrix(BaseModel, frozen=True):
    """A user's own matrix. As part of the recipe, it names the checkpoints and is recorded in the model."""

    entity_types: tuple[str, ...]
    trigger_types: tuple[str, ...]
    values: tuple[tuple[float, ...], ...]

    def scaled(self) -> TypeMatrix:
        """Only ratios matter to the loss, and training is in single precision."""
        values = np.array(self.values)
        return TypeMatrix(self.entity_types, self.trigger_types, values / values.max())


class TaggerRecipe(BaseModel, frozen=True, extra="forbid"):
    """The defaults are those of the small BiLSTM. `encoder` names a Hugging Face model or a folder."""

    encoder: str | None = None
    lead: str | None = None  # the encoder of a second network, which reads only the lead
    lead_only: bool = False  # this is that network
    word_features: WordInputs = "all"
    embedding: int = 128
    hidden: int = 128  # in each direction
    layers: int = 1
    dropout: float = 0.35
    word_dropout: float = 0.15
    window: int = 160  # words, or an encoder's pieces; sentences are packed up to this
    batch: int = 8  # windows
    learning_rate: float = 6e-3
    encoder_rate: float = 2e-4
    epochs: int = Field(12, ge=1)
    patience: int = 8
    empty_share: float = 0.7  # how many of the windows without a label an epoch sees
    matrix: Literal["none", "direct", "paper", "walk"] | GivenMatrix = "paper"
    alpha: float = Field(0.03, ge=0, lt=1)
    article_weight: float = 0.02  # of the loss on an article's main event, against that on the tags
    seed: int = 0
    # Further taggers that each leave out a fold, so that the later stages learn from realistic mistakes
    # on the whole corpus. With none they learn those from one part that the tagger leaves out.
    folds: int = Field(4, ge=0)

    def for_lead(self) -> "TaggerRecipe":
        """The recipe of the network that reads the lead."""
        own = {
            "lead_only": True, "window": 112, "batch": 16, "epochs": min(self.epochs, 3), "empty_share": 1,
            "encoder_rate": 1.5e-4, "article_weight": 0.15, "hidden": 64,
        }  # fmt: skip
        shared = {"matrix": self.matrix, "alpha": self.alpha, "seed": self.seed}
        return tagger_recipe(self.lead or "").model_copy(update=own | shared)


def tagger_recipe(name: str) -> TaggerRecipe:
    """For `bilstm`, for `paper` (Wang et al., section IV-D), or for any other name as an encoder."""
    if name == "bilstm":
        return TaggerRecipe()
    if name == "paper":
        return TaggerRecipe(
            word_features="word", embedding=300, hidden=64, layers=2, dropout=0.5, word_dropout=0, window=0,
            batch=256, learning_rate=0.02, epochs=30, empty_share=1,
        )  # fmt: skip
    small = TaggerRecipe(
        encoder=ENCODERS.get(name, name), word_features="shape", embedding=32, hidden=96, dropout=0.1,
        word_dropout=0, window=128, batch=6, learning_rate=2e-3, epochs=5, patience=2, empty_share=0.35,
        folds=0,
    )  # fmt: skip
    if name == "accurate":
        # A deep encoder needs smaller steps than a shallow one, and makes use of more context.
        return small.model_copy(
            update={"window": 192, "batch": 4, "learning_rate": 1e-3, "encoder_rate": 4e-5}
        )
    return small


def choose_tagger(languages: Collection[str]) -> str:
    """An encoder for English. The multilingual one is too slow to be anyone's default."""
    return "english" if set(languages) == {"en"} else "bilstm"
