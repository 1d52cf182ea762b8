"""An event's tally: what its reports say, in a form to which a report is added without reading the others.

Every step is a union, a minimum or a maximum, so neither order nor repetition changes the result.
"""

import json
from collections.abc import Iterator
from typing import Any, TypedDict

from extract.text.folding import plain
from kg.reports.accounts import Account, Column
from kg.reports.sightings import SURE_RIVAL

UNDATED = "~"
"""Stands for a missing time, and sorts after every other."""
_QUOTES = 5
_NOT_DETAILS = {"text", "start", "end", "type", "confidence", "value", "mentions", "alternatives"}

Record = dict[str, Any]


class Claim(TypedDict):
    """One value of a slot. `votes` and `mentions` hold origins, so that copies count once.

    A vote is a report's own answer, with the time that it was first given. A mention is a rival inside an
    article, or a changing figure of an event that is only vaguely recalled. A quote is [time, article, start,
    end, confidence], and `reading` is [number of details, confidence, JSON of value, details and text].
    """

    reading: list[Any]
    confidence: float
    votes: dict[str, str]
    mentions: dict[str, int]
    quotes: dict[str, list[Any]]


class Tally(TypedDict):
    domain: str
    type: str
    columns: str
    main: bool
    fresh: bool
    confidence: float
    published: list[str]
    first_day: str
    articles: dict[str, int]
    origins: dict[str, int]
    slots: dict[str, dict[str, Claim]]


def new_tally(account: Account) -> Tally:
    return Tally(
        domain=account.sighting.domain,
        type=account.sighting.type,
        columns="",
        main=False,
        fresh=False,
        confidence=0,
        published=[],
        first_day=UNDATED,
        articles={},
        origins={},
        slots={},
    )


def columns_of(tally: Tally) -> dict[str, Column]:
    """The declared slots in their order, then any attributes."""
    declared = {name: Column(**fields) for name, fields in json.loads(tally["columns"]).items()}
    return declared | {name: Column() for name in sorted(tally["slots"]) if name not in declared}


def _key(filler: Record) -> str:
    value = filler["value"]
    if value is None:
        return f"?{filler.get('order') or plain(filler['text'])}"
    if isinstance(value, dict) and "name" in value:
        return json.dumps([value["name"], value["country"], filler.get("precision")])
    return json.dumps([value, filler.get("zone")])


def _fillers(record: Record, account: Account) -> Iterator[tuple[str, Record, bool]]:
    """Each filler with its slot, and whether it is a vote."""
    seen = account.sighting
    is_sure = (
        seen.when is not None and seen.when.stated and all(n.value is not None for n in seen.numbers.values())
    )
    for slot, fillers in record["slots"].items():
        changes = account.columns.get(slot, Column()).latest
        for filler in fillers:
            yield slot, filler, seen.lead or is_sure or not changes
            rivals = () if changes else filler.get("alternatives", ())
            yield from ((slot, rival, False) for rival in rivals if rival["confidence"] >= SURE_RIVAL)
    for trigger in record["triggers"][:1]:
        for name, value in record.get("attributes", {}).items():
            yield name, trigger | {"value": value}, True


def _add_filler(claims: dict[str, Claim], filler: Record, account: Account, *, is_vote: bool) -> None:
    details = {name: value for name, value in filler.items() if name not in _NOT_DETAILS}
    confidence, origin, time = filler["confidence"], account.origin, account.time or UNDATED
    reading = [len(details), confidence, json.dumps([filler["value"], details, filler["text"]])]
    claim = claims.setdefault(
        _key(filler), Claim(reading=reading, confidence=confidence, votes={}, mentions={}, quotes={})
    )
    claim["reading"] = max(claim["reading"], reading)
    claim["confidence"] = max(claim["confidence"], confidence)
    if is_vote:
        claim["votes"][origin] = min(claim["votes"].get(origin, time), time)
    else:
        claim["mentions"][origin] = 1
    quotes, quote = claim["quotes"], [time, account.article, filler["start"], filler["end"], confidence]
    quotes[origin] = min(quotes.get(origin, quote), quote)
    if len(quotes) > _QUOTES:
        del quotes[max(quotes, key=quotes.__getitem__)]


def add_report(tally: Tally, record: Record, account: Account) -> None:
    """`record` is the template as JSON."""
    columns = {name: column.model_dump(exclude_defaults=True) for name, column in account.columns.items()}
    tally["columns"] = max(tally["columns"], json.dumps(columns))
    tally["main"] |= account.sighting.lead
    tally["fresh"] |= account.fresh
    tally["confidence"] = max(tally["confidence"], record["confidence"])
    if account.published:
        every = [*tally["published"], account.published]
        tally["published"] = [min(every), max(every)]
        if account.sighting.lead:
            tally["first_day"] = min(tally["first_day"], account.published[:10])
    tally["articles"][account.article[:12]] = 1
    tally["origins"][account.origin] = 1
    for slot, filler, is_vote in _fillers(record, account):
        _add_filler(tally["slots"].setdefault(slot, {}), filler, account, is_vote=is_vote)
