"""The entity-type by trigger-type matrix that the graph hands to training."""

from dataclasses import dataclass
from typing import Literal

import numpy as np
from numpy.typing import NDArray

MatrixKind = Literal["direct", "paper", "walk"]


@dataclass(frozen=True)
class TypeMatrix:
    """M or M′, not normalised: a row per entity type and a column per trigger type."""

    entity_types: tuple[str, ...]
    trigger_types: tuple[str, ...]
    values: NDArray[np.float64]
