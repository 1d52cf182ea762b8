"""The JSON of particular standards and services: JSON Feed, ninjs, the Guardian's API and GDELT.

Each is known by its shape. Its fields are added under our usual names, and its own stay for --column.
"""

from typing import Any

from extract.errors import InputError
from extract.readers.news.fields import Fields, plain_name
from extract.readers.news.options import ReadOptions
from extract.readers.news.records import withdrawal

_NINJS_SIGNS = frozenset({"versioncreated", "firstcreated", "pubstatus", "bodies", "headlines"})


def json_feed_items(feed: Fields) -> list[Any] | None:
    """The items of a JSON Feed with the feed's language, or None if it is something else."""
    if "jsonfeed.org" not in str(feed.get("version")) or not isinstance(feed.get("items"), list):
        return None
    return [
        {**item, "feed_language": feed.get("language")} if isinstance(item, dict) else item
        for item in feed["items"]
    ]


def is_ninjs(record: Fields) -> bool:
    return "uri" in record and not _NINJS_SIGNS.isdisjoint(map(plain_name, record))


def is_from_guardian(record: Fields) -> bool:
    return "webTitle" in record and "webPublicationDate" in record


def _version(versions: object, *, html: bool | None = None) -> Any:
    """From version 2 on, ninjs lists a text's versions. This gives the main one, else the longest."""
    listed = [
        {plain_name(name): value for name, value in one.items()}
        for one in (versions if isinstance(versions, list) else ())
        if isinstance(one, dict)
    ]
    wanted = (one for one in listed if html in (None, "ml" in str(one.get("contenttype"))))
    best = max(
        wanted, key=lambda one: (one.get("role") in ("main", None), len(str(one.get("value")))), default={}
    )
    return best.get("value")


def _ninjs(record: Fields, options: ReadOptions) -> Fields | InputError:
    item = {plain_name(name): value for name, value in record.items()}
    if refusal := withdrawal(item.get("pubstatus"), item["uri"]):
        return refusal
    if item.get("type") in ("picture", "graphic", "audio", "video"):
        return InputError(f"the item's type is {item['type']}, not text.")
    return {
        "id": item["uri"],
        "source": options.source or item.get("copyrightholder") or "ninjs",
        "title": _version(item.get("headlines")),
        "description": _version(item.get("descriptions")),
        "published": item.get("firstcreated") or item.get("contentcreated") or item.get("versioncreated"),
        "updated": item.get("versioncreated"),
        "body_text": _version(item.get("bodies"), html=False),
        "body_html": _version(item.get("bodies"), html=True),
    }


def _guardian(record: Fields) -> Fields:
    """What `show-fields` asked for is under `fields`. Its `bodyText` has lost the paragraphs."""
    shown = record["fields"] if isinstance(record.get("fields"), dict) else {}
    return {
        "title": record["webTitle"],
        "description": shown.get("trailText") or shown.get("standfirst"),
        "updated": shown.get("lastModified"),
        "lang": shown.get("lang"),
        "body_html": shown.get("body"),
        "body_text": None if shown.get("body") else shown.get("bodyText"),
    }


def with_usual_names(record: Fields, options: ReadOptions) -> Fields | InputError:
    """The record with the fields that its standard or service keeps elsewhere."""
    added: Fields | InputError
    if is_ninjs(record):
        added = _ninjs(record, options)
    elif is_from_guardian(record):
        added = _guardian(record)
    elif "seendate" in record and "domain" in record:
        added = {"source": options.source or record["domain"]}
    else:
        return record
    if isinstance(added, InputError):
        return added
    return {**record, **{name: value for name, value in added.items() if value and not record.get(name)}}
