"""An example in a domain file: a short text whose labels are written as `[words](label)`."""

import re
from dataclasses import dataclass
from typing import Self

_MARK = re.compile(r"\[([^\[\]]+)\]\(([^()]+)\)")


@dataclass(frozen=True, slots=True)
class Mark:
    """Some words of an example, and what stands in the round brackets after them."""

    start: int
    end: int
    label: str

    @property
    def parts(self) -> list[str]:
        """A trigger's label is its type, and then any values of attributes: `Strike, Planned`."""
        return [part.strip() for part in self.label.split(",")]


@dataclass(frozen=True, slots=True)
class Example:
    """A text without its brackets, and its marks. One with no marks shows what is not an event."""

    text: str
    marks: tuple[Mark, ...]

    @classmethod
    def parse(cls, written: str) -> Self:
        text, marks, reached = "", [], 0
        for match in _MARK.finditer(written):
            text += written[reached : match.start()]
            marks.append(Mark(len(text), len(text) + len(match[1]), match[2].strip()))
            text += match[1]
            reached = match.end()
        return cls(text + written[reached:], tuple(marks))
