"""The mentions that a tagger learnt from, as a list to look words up in."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import accumulate, product
from typing import NamedTuple

from extract.text.tokens import Text

COLUMNS = 4
LEVELS = 5


class KnownWording(NamedTuple):
    """A wording's usual type in training, and a `level` that rises with how often it was labelled."""

    type: str
    is_trigger: bool
    level: int

    def features(self, begins: bool, ends: bool) -> tuple[str, str]:
        """The two input features of a token inside such a wording."""
        return (
            f"known={self.type}/{self.is_trigger}/{begins}/{self.level > 1}",
            f"trust={self.level}/{self.is_trigger}/{begins}/{ends}",
        )


def known_features(types: Iterable[tuple[str, bool]]) -> set[str]:
    """Every feature that `describe_known` can give for these types."""
    cases = product(types, range(LEVELS), (True, False), (True, False))
    return {name for kind, level, *at in cases for name in KnownWording(*kind, level).features(*at)}


class Wordings:
    """Finds wordings, which are lower-case tokens joined by spaces."""

    def __init__(self, wordings: Iterable[str]) -> None:
        self._whole = set(wordings)
        self._starts = {start for w in self._whole for start in accumulate(w.split(" "), "{} {}".format)}

    def find(self, text: Text) -> Iterator[tuple[int, int, str]]:
        """The first token, the token after the last, and the wording of each occurrence."""
        for first, wording in enumerate(text.lower):
            last = first + 1
            while wording in self._starts:
                if wording in self._whole:
                    yield first, last, wording
                if last == len(text.lower):
                    break
                wording, last = f"{wording} {text.lower[last]}", last + 1


def describe_known(text: Text, wordings: Wordings, known: Mapping[str, KnownWording]) -> list[dict[int, str]]:
    """Two columns for entities and two for triggers, each by token. Longer and surer wordings win."""
    columns: list[dict[int, str]] = [{} for _ in range(COLUMNS)]
    found = [(first, last, known[wording]) for first, last, wording in wordings.find(text)]
    for first, last, entry in sorted(found, key=lambda hit: (hit[1] - hit[0]) * (hit[2].level + 0.3)):
        typed, trusted = columns[2:] if entry.is_trigger else columns[:2]
        for token in range(first, last):
            typed[token], trusted[token] = entry.features(token == first, token == last - 1)
    return columns
