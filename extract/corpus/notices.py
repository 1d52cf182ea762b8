"""What was repaired or left out while reading or writing, counted by kind."""

from dataclasses import dataclass, replace


@dataclass(frozen=True, slots=True)
class Notice:
    what: str
    count: int
    first: str

    def __str__(self) -> str:
        return f"{self.what}: {self.count:,} ({'first: ' if self.count > 1 else ''}{self.first})"


class Notices:
    def __init__(self) -> None:
        self._by_kind: dict[str, Notice] = {}

    def add(self, what: str, where: str, count: int = 1) -> None:
        if count:
            seen = self._by_kind.get(what, Notice(what, 0, where))
            self._by_kind[what] = replace(seen, count=seen.count + count)

    def all(self) -> tuple[Notice, ...]:
        return tuple(self._by_kind.values())
