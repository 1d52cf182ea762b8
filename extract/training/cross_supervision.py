"""The cross-supervised layer of Wang et al. (2020), Eq. 8 to 10."""

from collections.abc import Mapping

import torch
from torch import Tensor, nn

from extract.pipeline.tagging.inputs import TaggerConfig
from extract.training.matrix import TypeMatrix

SMOOTHING = 0.001


def _distribution(mass: Tensor) -> Tensor:
    return mass / mass.sum(dim=-1, keepdim=True).clamp_min(1e-12)


def _transition(matrix: Tensor) -> Tensor:
    """Rows that sum to 1 and hold no zero. A type that the network never saw points everywhere alike."""
    return (1 - SMOOTHING) * _distribution(matrix + 1e-12) + SMOOTHING / matrix.shape[1]


def _membership(types: tuple[str, ...], known: tuple[str, ...], coarse: Mapping[str, str]) -> Tensor:
    """Which of the matrix's types each of the tagger's types counts towards."""
    rows = [[float(coarse.get(name, name) == other) for other in known] for name in types]
    return torch.tensor(rows).reshape(len(types), len(known))  # a fold may hold no entity, or no trigger


class CrossSupervision(nn.Module):
    """Predicts a sentence's trigger types from its tagged entities and the reverse, to compare with gold."""

    entity_types: Tensor
    trigger_types: Tensor
    to_triggers: Tensor
    to_entities: Tensor

    def __init__(self, matrix: TypeMatrix, config: TaggerConfig, coarse: Mapping[str, str]) -> None:
        super().__init__()
        values = torch.tensor(matrix.values, dtype=torch.float32)
        self.register_buffer("entity_types", _membership(config.entity_types, matrix.entity_types, coarse))
        self.register_buffer("trigger_types", _membership(config.trigger_types, matrix.trigger_types, coarse))
        self.register_buffer("to_triggers", _transition(values))
        self.register_buffer("to_entities", _transition(values.T))

    def _type_mass(self, tags: Tensor, sentences: Tensor) -> tuple[Tensor, Tensor]:
        by_type = tags[:, 1::2] + tags[:, 2::2]
        mass = by_type.new_zeros(int(sentences.max()) + 1, by_type.shape[1]).index_add(0, sentences, by_type)
        split = len(self.entity_types)
        return mass[:, :split] @ self.entity_types, mass[:, split:] @ self.trigger_types

    def forward(self, logits: Tensor, tags: Tensor, sentences: Tensor) -> Tensor:
        """The mean loss of sentences that hold an entity and a trigger. Each input has a row a token."""
        entities, triggers = self._type_mass(logits.softmax(dim=-1), sentences)
        gold = nn.functional.one_hot(tags, logits.shape[1]).to(logits.dtype)
        gold_entities, gold_triggers = self._type_mass(gold, sentences)
        both = (gold_entities.sum(dim=1) > 0) & (gold_triggers.sum(dim=1) > 0)

        def divergence(wanted: Tensor, tagged: Tensor, transition: Tensor) -> Tensor:
            predicted = _distribution(tagged[both] + 1e-12) @ transition
            return nn.functional.kl_div(predicted.log(), _distribution(wanted[both]), reduction="sum")

        total = divergence(gold_triggers, entities, self.to_triggers)
        return (total + divergence(gold_entities, triggers, self.to_entities)) / both.sum().clamp_min(1)
