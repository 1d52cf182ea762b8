"""Trying to deliver an alert until it is accepted."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from itertools import count

from extract.errors import KgError

LONGEST_PAUSE = 300


@dataclass(frozen=True, slots=True)
class Trouble:
    """Why one try failed: in words, with the HTTP status and the pause that it asked for, if any."""

    words: str
    status: int | None = None
    pause: float = 0

    @property
    def may_pass(self) -> bool:
        return self.status is None or self.status >= 500 or self.status in (408, 429)


def deliver(
    name: str,
    try_once: Callable[[], Trouble | None],
    pause: Callable[[float], None],
    tell: Callable[[str], None],
) -> None:
    """Trouble that may pass is waited out, however long. A refusal is an error."""
    for attempt in count():
        if (trouble := try_once()) is None:
            return
        if not trouble.may_pass:
            raise KgError(
                f"{name} {trouble.words}. Put that right and run this again: the event will be sent then."
            )
        seconds = min(max(2 ** min(attempt, 16), math.ceil(trouble.pause)), LONGEST_PAUSE)
        tell(f"{name} {trouble.words}. Trying again in {seconds} s.")
        pause(seconds)
