"""A cross-supervised loss that gold tags minimise."""

from torch import Tensor, nn

from benchmarks.cross_supervision.learning import Learner
from benchmarks.cross_supervision.task import Logits, Task
from extract.training.cross_supervision import CrossSupervision, _distribution


class Pushed(CrossSupervision):
    """KL(F_e A ‖ F̂_e A) + KL(F_t B ‖ F̂_t B): both the gold and the prediction go through the matrix."""

    def forward(self, logits: Tensor, tags: Tensor, sentences: Tensor) -> Tensor:
        tagged = self._type_mass(logits.softmax(dim=-1), sentences)
        gold = self._type_mass(nn.functional.one_hot(tags, logits.shape[1]).to(logits.dtype), sentences)
        total = logits.new_zeros(())
        for said, wanted, transition in zip(tagged, gold, (self.to_triggers, self.to_entities), strict=True):
            some = wanted.sum(dim=1) > 0
            predicted, target = (_distribution(mass[some] + 1e-12) @ transition for mass in (said, wanted))
            divergence = nn.functional.kl_div(predicted.log(), target, reduction="sum")
            total = total + divergence / some.sum().clamp_min(1)
        return total


def pushed(task: Task) -> list[Logits]:
    assert isinstance(task.recipe.matrix, str) and task.recipe.matrix != "none"
    return Learner(task, Pushed(task.matrix(task.recipe.matrix), task.config, task.domain.coarse)).run()
