"""What was repaired or left out while reading or writing, counted by kind."""

from dataclasses import dataclass, replace

from extract.errors import InputError


@dataclass(frozen=True, slots=True)
class Notice:
    """One kind of repair or omission, how often it happened, and where it first did."""

    what: str
    count: int
    first: str

    def __str__(self) -> str:
        return f"{self.what}: {self.count:,} ({'first: ' if self.count > 1 else ''}{self.first})"


class Notices:
    """Collects the notices and faults of one reading."""

    def __init__(self, keep_going: bool = False) -> None:
        self._keep_going = keep_going
        self.faults: list[str] = []
        self._by_kind: dict[str, Notice] = {}

    def add(self, what: str, where: str, count: int = 1) -> None:
        if count:
            seen = self._by_kind.get(what, Notice(what, 0, where))
            self._by_kind[what] = replace(seen, count=seen.count + count)

    def fault(self, message: str) -> None:
        """Stop the reading, unless it is a check that should list every fault."""
        if not self._keep_going:
            raise InputError(message)
        self.faults.append(message)

    def all(self) -> tuple[Notice, ...]:
        return tuple(self._by_kind.values())
