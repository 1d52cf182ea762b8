"""JSON Lines, and JSON arrays and objects of any layout, one record in memory at a time."""

import json
import re
from collections.abc import Iterator
from typing import Any, TextIO

from extract.errors import InputError
from extract.readers.news.lines import bounded_lines, too_long
from extract.readers.news.options import MAX_JSON_DEPTH, MAX_RECORD_CHARACTERS, ReadOptions
from extract.readers.news.records import Fields, Found, columns_for

_STRING = r'"(?:[^"\\]++|\\.)*+"'
_TOKEN = re.compile(rf'{_STRING}|[\[\]{{}}"]|[^\s,\[\]{{}}"]++', re.DOTALL)
_STRUCTURE = re.compile(rf'{_STRING}|[\[\]{{}}]|".*', re.DOTALL)
_CHUNK = 1 << 16


def _too_deep() -> InputError:
    return InputError(f"it is nested deeper than the limit of {MAX_JSON_DEPTH} levels. Flatten it.")


def _is_too_deep(source: str) -> bool:
    if source.count("{") + source.count("[") <= MAX_JSON_DEPTH:
        return False
    depth = 0
    for token in _STRUCTURE.finditer(source):
        depth += (token[0] in "[{") - (token[0] in "]}")
        if depth > MAX_JSON_DEPTH:
            return True
    return False


def _with_nested(record: Fields, options: ReadOptions) -> Fields:
    """Lift the values that --column names with a path, such as fields.body."""
    for path in options.columns.values():
        value: Any = record
        for key in path.split("."):
            value = value.get(key) if isinstance(value, dict) else None
        if value is not None:
            record = {**record, path: value}
    return record


def _is_an_article(value: Any, options: ReadOptions) -> bool:
    """Also one whose text is null, which must not be replaced by its comments or its related articles."""
    if not isinstance(value, dict):
        return False
    record = _with_nested(value, options)
    return any(not isinstance(record[name], list | dict) for name in columns_for("text", record, options))


def _articles_in(value: Any, options: ReadOptions) -> list[Any] | None:
    """The list in an API's answer, such as {"response": {"status": "ok", "results": [...]}}."""
    if isinstance(value, list):
        return value if any(_is_an_article(item, options) for item in value) else None
    if not isinstance(value, dict) or _is_an_article(value, options):
        return None
    return next(filter(None, (_articles_in(inner, options) for inner in value.values())), None)


def _records(line: int, source: str, options: ReadOptions) -> Iterator[Found]:
    if _is_too_deep(source):
        yield line, _too_deep()
        return
    try:
        value = json.loads(source, strict=False)
    except json.JSONDecodeError as error:
        problem = f"it is not valid JSON: {error.msg.removesuffix(' at')} at column {error.colno}."
        yield line + error.lineno - 1, InputError(problem)
        return
    except ValueError:
        yield line, InputError("it holds a number too long to read. Put it in quotes.")
        return
    for record in _articles_in(value, options) or [value]:
        if isinstance(record, dict):
            yield line, _with_nested(record, options)
        else:
            yield line, InputError('it is not an object like {"text": "..."}.')


def read_json_lines(file: TextIO, options: ReadOptions) -> Iterator[Found]:
    for number, line in enumerate(bounded_lines(file), 1):
        if isinstance(line, InputError):
            yield number, line
        elif line.strip():
            yield from _records(number, line.rstrip().lstrip("\ufeff"), options)


def read_json(file: TextIO, options: ReadOptions) -> Iterator[Found]:
    """Cut records out by their brackets, so that a slip inside one costs only that one."""
    buffer, line, open_arrays = "", 1, 0
    while True:
        chunk = file.read(max(_CHUNK, len(buffer)))
        buffer += chunk
        start = done = depth = 0
        for token in _TOKEN.finditer(buffer):
            if token[0] == '"' or (chunk and token.end() == len(buffer)):
                break
            if depth == 0:
                start = token.start()
            if depth == 0 and token[0] in "[]":
                open_arrays += 1 if token[0] == "[" else -1
            else:
                depth = max(0, depth + (token[0] in "[{") - (token[0] in "]}"))
            if max(depth, open_arrays) > MAX_JSON_DEPTH:
                yield line + buffer.count("\n", done, start), _too_deep()
                return
            if depth == 0:
                line += buffer.count("\n", done, start)
                if token.start() > start or token[0] not in "[]":
                    yield from _records(line, buffer[start : token.end()], options)
                line += buffer.count("\n", start, token.end())
                done = token.end()
        rest = buffer[done:].lstrip(", \t\r\n")
        line += buffer.count("\n", done, len(buffer) - len(rest))
        buffer = rest
        if len(buffer) > MAX_RECORD_CHARACTERS:
            yield line, too_long()
            return
        if not chunk:
            if buffer or open_arrays:
                yield line, InputError("a quote or bracket is never closed. Is the file cut short?")
            return
