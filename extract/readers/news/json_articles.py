"""Finding the articles among JSON records, which may be wrapped in an API's answer."""

from collections.abc import Iterable, Iterator
from typing import Any

from extract.errors import InputError
from extract.readers.json_records import MAX_JSON_DEPTH, JsonRecord, too_deep
from extract.readers.news.options import ReadOptions
from extract.readers.news.records import Fields, Found, columns_for


def _is_deeper_than(levels: int, value: Any) -> bool:
    if not isinstance(value, dict | list):
        return False
    inside = value.values() if isinstance(value, dict) else value
    return levels == 0 or any(_is_deeper_than(levels - 1, one) for one in inside if not isinstance(one, str))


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
    """Whether it has a text field. A null one counts, or its comments would be read in its place."""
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


def read_json(records: Iterable[JsonRecord], options: ReadOptions) -> Iterator[Found]:
    for line, value, _ in records:
        if isinstance(value, InputError):
            yield line, value
        elif _is_deeper_than(MAX_JSON_DEPTH, value):
            yield line, too_deep()
        else:
            for record in _articles_in(value, options) or [value]:
                if isinstance(record, dict):
                    yield line, _with_nested(record, options)
                else:
                    yield line, InputError('it is not an object like {"text": "..."}.')
