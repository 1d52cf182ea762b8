"""When the next request may be sent: within the user's rate, and after any pause that the server needs."""

import time
from collections.abc import Callable

from extract.errors import KgError

FIRST_PAUSE = 1.0  # seconds
_LONGEST_PAUSE = 60
_MOST_PAUSES = 10  # in a row, which is about five minutes


class Unavailable(KgError):
    """The server cannot answer now, but may later. `pause` is the seconds that it asked us to wait.

    Unless it `is_busy`, the request itself may be what it fails on.
    """

    def __init__(self, message: str, pause: float = 0, *, is_busy: bool = False) -> None:
        super().__init__(message)
        self.pause, self.is_busy = pause, is_busy


class Pace:
    """One clock for all requests, since a limit holds for them all. `rate` is in requests a minute."""

    def __init__(self, rate: float | None, parallel: int, note: Callable[[str], None]) -> None:
        self._interval, self._most, self._note = 60 / rate if rate else 0, parallel, note
        self._next = self._paused_at = time.monotonic()
        self._pauses = 0
        self.parallel = 1
        """How many requests may be under way. One finds out whether the server works, then more follow."""

    @property
    def wait(self) -> float:
        """The seconds until the next request may go."""
        return max(0, self._next - time.monotonic())

    def sent(self) -> float:
        """Count a request, and return the time at which it went."""
        now = time.monotonic()
        self._next = now + self._interval
        return now

    def answered(self) -> None:
        self._pauses, self.parallel = 0, min(self._most, 2 * self.parallel)

    def pause(self, error: Unavailable, sent: float) -> None:
        """Wait as long as the server asks, and longer each time. Requests that failed together count once."""
        now = time.monotonic()
        if sent >= self._paused_at:
            self._pauses, self._paused_at, self.parallel = self._pauses + 1, now, 1
            if self._pauses > _MOST_PAUSES:
                raise KgError(
                    f"{error}, {self._pauses} times in a row. Run the same command later, to go on."
                )
        seconds = max(error.pause, min(_LONGEST_PAUSE, FIRST_PAUSE * 2 ** (self._pauses - 1)))
        if self._paused_at == now:
            self._note(f"{error}. Waiting {seconds:.0f} s.")
        self._next = max(self._next, now + seconds)
