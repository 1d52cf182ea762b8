"""Turning a catalogue's record into a report."""

import re
from collections.abc import Iterator
from datetime import UTC, datetime, timedelta

from extract.readers.catalogues import CatalogueRecord
from extract.text.folding import plain
from extract.values import KINDS, Coordinates, Date, Period, Place, Position, Time, Value
from extract.values.gazetteer import country_entry, place_key, places_named
from kg.hashing import digest
from kg.reports.authorities import Official
from kg.reports.report import RECENT_DAYS, Attribute, Report, moment_of, quoted_values
from kg.reports.wording import core_name

DOMAIN = "catalogues"
_LEAST_MAGNITUDE = 6
_HECTARES_A_KM2 = 100
_NAMED_PLACE = re.compile(r"(?:.*\b[NSEW]{1,3} of |.*\dkm [NSEW]{1,3} |.* km [NSEW]{1,3} )?(?P<name>[^,]+)")


def record_key(agency: str, record_id: str) -> str:
    return digest(DOMAIN, agency, record_id)


def _is_minor(record: CatalogueRecord) -> bool:
    if record.alert in ("yellow", "orange", "red") or (record.magnitude or 0) >= _LEAST_MAGNITUDE:
        return False
    return record.alert is not None or record.hazard not in ("Storm", "Eruption")


def _places(record: CatalogueRecord, position: Position | None) -> Iterator[Place]:
    """The place that the agency's wording names, at the record's own position, and the countries."""
    entries = [entry for code in record.countries if (entry := country_entry(code))]
    named = _NAMED_PLACE.match(record.place or "")
    name = named["name"].strip() if named else ""
    if name and position and not any(entry.kind == "country" for entry, _ in places_named(place_key(name))):
        name, country = name.title() if name.isupper() else name, next(iter(record.countries), None)
        yield Place(text=name, name=name, country=country, position=position, precision="region")
    yield from map(Place.of_entry, entries)


def _values(
    record: CatalogueRecord, time: datetime, position: Position | None
) -> Iterator[tuple[str, Value]]:
    yield "date", Date(period=Period.of_day(time.date()))
    if record.has_clock and record.hazard == "Earthquake":
        yield "time", Time(clock=time.time().replace(second=0, microsecond=0), zone="UTC", instant=time)
    if record.name:
        yield "name", KINDS["text"](text=record.name)
    yield from (("location", place) for place in _places(record, position))
    if position:
        yield "coordinates", Coordinates(position=position)
    area = record.area_km2 and round(record.area_km2 * _HECTARES_A_KM2)
    for slot, kind, amount in (
        ("magnitude", "number", record.magnitude),
        ("depth", "length", record.depth_km),
        ("wind", "speed", record.wind_kmh),
        ("area", "area", area),
    ):
        if amount is not None:
            yield slot, KINDS[kind].from_json({"value": amount})
    if record.alert:
        yield "alert", Attribute(text=record.alert)


def report_of(record: CatalogueRecord, key: str, now: datetime) -> Report:
    """The report of a record that is not deleted. It is current unless its event ended long before `now`."""
    assert record.time is not None
    time = record.time.astimezone(UTC).replace(microsecond=0)
    end = max(time, (record.end or time).astimezone(UTC))
    position = (
        None
        if None in (record.latitude, record.longitude)
        else Position(record.latitude or 0, record.longitude or 0)
    )
    statement, values = quoted_values(f"{record.agency} {record.id}", _values(record, time, position))
    own = ((record.agency, one) for one in (record.id, *record.other_ids))
    official = Official(
        agency=record.agency,
        id=record.id,
        url=record.url,
        ids=tuple(f"{agency} {one}" for agency, one in (*own, *record.same_as)),
        type=record.hazard,
        start=moment_of(time.isoformat()[:19]),
        end=moment_of(end.isoformat()[:19]),
        position=position,
        countries=record.countries,
        name=plain(core_name(record.name)) if record.name else None,
        magnitude=record.magnitude,
        is_minor=_is_minor(record),
    )
    return Report(
        source=key,
        origin=key[:10],
        domain=DOMAIN,
        type=record.hazard,
        time=time.isoformat()[:19],
        main=False,
        current=now - end <= timedelta(days=RECENT_DAYS),
        confidence=1,
        values=values,
        statement=statement,
        official=official,
    )
