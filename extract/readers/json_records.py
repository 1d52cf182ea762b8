"""The records of a JSON or JSON Lines file, one in memory at a time. A malformed one costs only itself."""

import json
import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple, TextIO

from extract.errors import InputError
from extract.readers.decoding import BYTE_ORDER_MARK
from extract.readers.lines import bounded_lines, too_long

MAX_JSON_DEPTH = 64

_CHUNK = 1 << 16
_DECODER = json.JSONDecoder(strict=False)  # people leave tabs and line breaks in strings
_NOT_A_SEPARATOR = re.compile(rf"[^\s,{BYTE_ORDER_MARK}]")
_TOKEN = re.compile(r'"(?:[^"\\]++|\\.)*+"|[\[\]{}"]|[^\s,\[\]{}"]++', re.DOTALL)
_NEVER_CLOSED = "it is not valid JSON: a quote or bracket is never closed. Is it cut short?"


class JsonRecord(NamedTuple):
    """A parsed value, or the `InputError` that says what is wrong with it, and its line in the file."""

    line: int
    value: Any
    in_array: bool = False


class RestUnread(InputError):
    """A fault past which nothing more of the file can be read."""


def too_deep() -> InputError:
    return InputError(f"it is nested deeper than the limit of {MAX_JSON_DEPTH} levels. Flatten it.")


def _parse(source: str, line: int) -> JsonRecord:
    """The record that starts on `line`. An error gets the line of the mistake."""
    try:
        return JsonRecord(line, _DECODER.decode(source))
    except json.JSONDecodeError as error:
        # A record that is cut short is only noticed inside the next one.
        if error.lineno > 1 and source.startswith("{", error.pos - error.colno + 1):
            return JsonRecord(line, InputError(_NEVER_CLOSED))
        problem = f"it is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        return JsonRecord(line + error.lineno - 1, InputError(problem))
    except RecursionError:
        return JsonRecord(line, too_deep())
    except ValueError:
        return JsonRecord(line, InputError("it holds a number too long to read. Put it in quotes."))


def json_lines(file: TextIO, limit: int) -> Iterator[JsonRecord]:
    """A record for each line, as soon as that line has come. A line may have `limit` characters."""
    for number, line in enumerate(bounded_lines(file, limit), 1):
        if isinstance(line, InputError):
            yield JsonRecord(number, line)
        elif source := line.rstrip().lstrip(BYTE_ORDER_MARK):
            yield _parse(source, number)


def _end_of_value(text: str, start: int) -> int | None:
    """Where the value at `start` ends by its brackets, however malformed it is. None if it stays open."""
    depth = 0
    for token in _TOKEN.finditer(text, start):
        if token[0] == '"':
            break
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth <= 0:
            return token.end()
    return None


def json_values(file: TextIO, limit: int | None = None) -> Iterator[JsonRecord]:
    """The items of an array, or values one after another in any layout.

    Each may have `limit` characters. With no limit the file is read whole, which is faster.
    """
    text, line, open_arrays, is_last = "", 1, 0, False
    while not is_last:
        chunk = file.read() if limit is None else file.read(max(_CHUNK, len(text)))
        text, is_last = text + chunk, not chunk or limit is None
        done, is_well_formed = 0, True
        while found := _NOT_A_SEPARATOR.search(text, done):
            line += text.count("\n", done, found.start())
            done, end = found.start(), None
            if found[0] in "[]":
                open_arrays += 1 if found[0] == "[" else -1
                if open_arrays > MAX_JSON_DEPTH:
                    yield JsonRecord(line, RestUnread(too_deep()))
                    return
                done += 1
                continue
            # Decoding in place is the fast way, but each failure takes time in proportion to all of `text`.
            if is_well_formed and found[0] == "{":
                with suppress(ValueError, RecursionError):
                    value, end = _DECODER.raw_decode(text, done)
                is_well_formed = end is not None
            if end is not None:
                yield JsonRecord(line, value, open_arrays > 0)
            elif (end := _end_of_value(text, done)) and (is_last or end < len(text)):
                yield _parse(text[done:end], line)._replace(in_array=open_arrays > 0)
            else:
                break
            line += text.count("\n", done, end)
            done = end
        else:
            line += text.count("\n", done)
            done = len(text)
        text = text[done:]
        if limit is not None and len(text) > limit:
            yield JsonRecord(line, RestUnread(too_long(limit)))
            return
    if text or open_arrays:
        yield JsonRecord(line, RestUnread(_NEVER_CLOSED))
