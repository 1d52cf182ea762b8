"""Finding the articles among JSON records, which may be wrapped in an API's answer."""

from collections.abc import Iterable, Iterator
from typing import Any

from extract.errors import InputError
from extract.readers.json_records import MAX_JSON_DEPTH, JsonRecord, too_deep
from extract.readers.news.fields import Fields, columns_for
from extract.readers.news.options import ReadOptions
from extract.readers.news.records import Found
from extract.readers.news.services import is_from_guardian, is_ninjs, json_feed_items, with_usual_names

# Under another name, a list of things with titles may as well be an article's tags or links.
_LISTS = frozenset({"articles", "data", "docs", "entries", "items", "news", "posts", "results", "stories"})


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
    if is_ninjs(value) or is_from_guardian(value):
        return True
    record = _with_nested(value, options)
    return any(not isinstance(record[name], list | dict) for name in columns_for("text", record, options))


def _has_headline(value: Any, options: ReadOptions) -> bool:
    return isinstance(value, dict) and any(
        columns_for(one, value, options) for one in ("title", "description")
    )


def _articles_in(value: Any, options: ReadOptions, name: str = "") -> list[Any] | None:
    """The list in an API's answer, such as {"response": {"status": "ok", "results": [...]}}."""
    if isinstance(value, list):
        if name.lower() in _LISTS and (not value or any(_has_headline(item, options) for item in value)):
            return value
        return value if any(_is_an_article(item, options) for item in value) else None
    if not isinstance(value, dict):
        return None
    if _is_an_article(value, options):
        return [value] if is_from_guardian(value) else None
    if (items := json_feed_items(value)) is not None:
        return items
    lists = [
        found for key, inner in value.items() if (found := _articles_in(inner, options, key)) is not None
    ]
    return max(
        lists,
        key=lambda items: (any(_is_an_article(one, options) for one in items), bool(items)),
        default=None,
    )


def _is_empty_answer(value: Fields, options: ReadOptions) -> bool:
    """Whether an object with an empty list says "no results", and is not a record with an empty field."""
    if json_feed_items(value) is not None:
        return True
    has_prose = any(isinstance(one, str) and len(one.split()) > 3 for one in value.values())
    return not (has_prose or _has_headline(value, options) or columns_for("published", value, options))


def _record(value: Any, options: ReadOptions) -> Fields | InputError:
    if not isinstance(value, dict):
        return InputError('it is not an object like {"text": "..."}.')
    record = with_usual_names(value, options)
    return record if isinstance(record, InputError) else _with_nested(record, options)


def read_json(records: Iterable[JsonRecord], options: ReadOptions) -> Iterator[Found]:
    for line, value, _ in records:
        if isinstance(value, InputError):
            yield line, value
        elif _is_deeper_than(MAX_JSON_DEPTH, value):
            yield line, too_deep()
        else:
            listed = _articles_in(value, options)
            if listed is None or not (listed or _is_empty_answer(value, options)):
                listed = [value]
            yield from ((line, _record(item, options)) for item in listed)
