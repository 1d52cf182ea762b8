"""Keeping articles and file names from steering the user's terminal."""

import io
import re
import sys
import traceback
from types import TracebackType

# Control characters but tab and newline, and the surrogates that stand for such bytes in a file's name.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\udc80-\udc9f]")


def printable(text: str) -> str:
    """The text with each control character spelled out. The spelling is JSON's, so JSON stays the same."""
    return _CONTROL.sub(lambda match: f"\\u{ord(match[0]):04x}", text)


class _Terminal:
    """Standard output, where it is a terminal. Whatever a command writes to it is made printable."""

    buffer = None  # or click would go round this class, to the bytes below

    def __init__(self, stream: io.TextIOWrapper) -> None:
        self._stream = stream

    def write(self, text: str) -> int:
        self._stream.write(printable(text))
        return len(text)

    def writelines(self, lines: list[str]) -> None:
        for line in lines:
            self.write(line)

    def __getattr__(self, name: str) -> object:
        return getattr(self._stream, name)


def _print_traceback(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
    sys.stderr.write(printable("".join(traceback.format_exception(kind, error, trace))))


def set_up_output() -> None:
    """Write data in UTF-8 whatever the locale: exactly to a file or a pipe, and printable to a terminal."""
    sys.excepthook = _print_traceback
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8", errors=sys.stdout.errors)
        if sys.stdout.isatty():
            sys.stdout = _Terminal(sys.stdout)
