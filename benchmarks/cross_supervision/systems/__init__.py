"""The seven systems of the paper's Table II."""

from benchmarks.cross_supervision.learning import Learner
from benchmarks.cross_supervision.systems.crf import Crf
from benchmarks.cross_supervision.systems.gcn import Gcn
from benchmarks.cross_supervision.systems.joint_features import joint_features
from benchmarks.cross_supervision.systems.transitions import Transitions
from benchmarks.cross_supervision.task import System, Task
from extract.training.cross_supervision import CrossSupervision
from extract.training.matrix import MatrixKind


def cross_supervised(task: Task, kind: MatrixKind) -> Learner:
    return Learner(task, CrossSupervision(task.matrix(kind), task.config, task.domain.coarse))


SYSTEMS: dict[str, System] = {
    "Seq2Seq": lambda task: Learner(task).run(),
    "CRF": lambda task: Crf(task).run(),
    "GCN": lambda task: Gcn(task).run(),
    "JEE": joint_features,
    "JT": lambda task: Transitions(task).run(),
    "CSM_DA": lambda task: cross_supervised(task, "direct").run(),
    "CSM_HIN": lambda task: cross_supervised(task, "paper").run(),
}
