"""Words that are kept as they stand, such as a name."""

import math
from dataclasses import dataclass
from typing import Self

from extract.text.folding import is_proper_name, plain
from extract.values.value import Value


@dataclass(frozen=True, kw_only=True)
class Words(Value):
    """The `text` kind. Its `value` is always None, since the filler's own text says it all."""

    kind = "text"
    usual_tolerance = 0

    @property
    def name(self) -> str | None:
        """The plain form of a proper name. Words such as "the company" have none."""
        return plain(self.text).removeprefix("the ") if is_proper_name(self.text) else None

    @property
    def search_terms(self) -> tuple[float | str, ...]:
        return (plain(self.label),)

    def distance(self, other: Self) -> float | None:
        """Zero for one proper name, and infinite for two."""
        if self.name is None or other.name is None:
            return None
        return 0 if self.name == other.name else math.inf
