"""Which catalogue records are of one event, and which record an event in the news is."""

import math
from collections.abc import Iterator, Mapping

from extract.values.gazetteer import country_entry
from kg.linking.comparing import APART
from kg.linking.facts import Days, Facts
from kg.linking.past import EVER, Identity
from kg.reports.authorities import Official
from kg.reports.report import RECENT_DAYS

MARGIN_DAYS = 7
"""By how much the days of two accounts of an event that lasts may miss each other."""
SAME_INSTANT_DAYS = 60 / 86_400
_SAME_QUAKE_KM = 200
_MAGNITUDES_APART = 1.0
_SAME_SIZE = 0.3
_LEAST_FELT, _LARGE = 3.5, 6
# The local day follows from the longitude, to within this part of a day.
_ZONE_SLACK = 0.1
_ONSET_DAYS = 2
_MONTH, _YEAR = 31, 366
_NEAR_KM = {"Wildfire": 30, "Eruption": 40, "Landslide": 40, "Flood": 200, "Storm": 200}


def margin_of(record: Official) -> float:
    """The days before and after a record within which another agency's may be of the same event."""
    return MARGIN_DAYS if record.magnitude is None else 10 * SAME_INSTANT_DAYS


def record_doubt(one: Official, other: Official) -> float:
    """How badly the records of two agencies fit: from 0, or `APART`."""
    gap = max(one.start - other.end, other.start - one.end, 0)
    if one.agency == other.agency or one.type != other.type or gap > min(margin_of(one), margin_of(other)):
        return APART
    if not set(one.ids).isdisjoint(other.ids):
        return 0
    if one.name and other.name and (one.name == other.name or one.type == "Storm"):
        return 0.1 if one.name == other.name else APART
    if not (one.position and other.position):
        return APART
    distance = one.position.distance(other.position)
    if one.type in _NEAR_KM:
        return 0.2 + distance / _NEAR_KM[one.type] if distance <= _NEAR_KM[one.type] else APART
    sizes = abs((one.magnitude or 0) - (other.magnitude or 0)) if one.magnitude and other.magnitude else 0
    parts = (gap / SAME_INSTANT_DAYS, distance / _SAME_QUAKE_KM, sizes / _MAGNITUDES_APART)
    return 0.2 + sum(parts) if max(parts) <= 1 else APART


def fitting_pairs(records: Mapping[str, Official]) -> Iterator[tuple[float, str, str]]:
    """The doubt and the parts of each two records that may be of one event."""
    ordered = sorted(records, key=lambda part: (records[part].start, part))
    for at, part in enumerate(ordered):
        for following in range(at + 1, len(ordered)):
            one, other = records[part], records[ordered[following]]
            if other.start > one.end + margin_of(one):
                break
            if (found := record_doubt(one, other)) != APART:
                yield found, part, ordered[following]


def join_records(records: Mapping[str, Official]) -> dict[str, str]:
    """For each record's part, that of the leading record of its event. Two of one agency are never joined."""
    members = {part: [part] for part in records}
    for _, one, other in sorted(fitting_pairs(records)):
        together = members[one] + members[other]
        if len({records[part].agency for part in together}) == len(together):
            members.update(dict.fromkeys(together, together))
    return {part: max(some, key=lambda one: records[one].rank) for part, some in members.items()}


def days_to_search(news: Identity) -> Days | None:
    """The days within which the record of an event in the news must lie, if any can be told."""
    stated, implied = news.facts.date, news.facts.implied
    spans = [stated] if stated and stated.last - stated.first <= _YEAR else []
    if news.part and implied:
        spans = [days for days in spans if days.gap(implied) <= _YEAR]
        spans.append(
            Days(
                implied.last - (_ONSET_DAYS + 1 if stated and stated.is_exact else RECENT_DAYS), implied.last
            )
        )
    if news.alone or news.apart or news.days == EVER or not spans:
        return None
    return Days(
        min(days.first for days in spans) - MARGIN_DAYS, max(days.last for days in spans) + MARGIN_DAYS
    )


def _least_magnitude(news: Identity) -> float:
    """The size below which no quake is the one in the news."""
    return min((number - _MAGNITUDES_APART for (_, number), _ in news.facts.numbers), default=_LEAST_FELT)


def least_to_search(news: Identity) -> float:
    """The size below which no record fits. A vague recall fits a large quake, or one of its size."""
    if news.part or (news.facts.date and news.facts.date.is_exact):
        return _least_magnitude(news)
    sized = (number - _SAME_SIZE - 0.01 for (_, number), _ in news.facts.numbers)
    return max(_least_magnitude(news), min([_LARGE, *sized]))


def _distances(facts: Facts, record: Official) -> tuple[float | None, float | None]:
    """Kilometres from the record to the nearest site, and to the nearest country, that the news names."""
    here = record.position
    if here is None:
        return None, 0 if facts.country_codes.intersection(record.countries) else None
    sites = (max(0, here.distance(site.position) - site.reach) for site in facts.located if site.position)
    countries = (
        0 if code in record.countries else max(here.distance(entry.position) - entry.radius, 50)
        for code in facts.country_codes
        if (entry := country_entry(code))
    )
    return min(sites, default=None), min(countries, default=None)


def _time_doubt(news: Identity, record: Official, *, is_sized: bool) -> float:
    """`is_sized` says that the news gives the record's magnitude."""
    local = record.start + (record.position.longitude / 360 if record.position else 0)
    days, stated = Days(int(local - _ZONE_SLACK), int(local + _ZONE_SLACK)), news.facts.date
    age = news.facts.implied.last - days.first if news.part and news.facts.implied else None
    if age is not None and age < -1:  # it had not struck when the news began
        return APART
    if stated and stated.is_exact:
        if (gap := stated.gap(days)) <= 1:
            return gap * (0.3 if stated.first <= int(record.start) <= stated.last else 0.9)
        # The stated day may be that of a statement.
        is_fresh = age is not None and age <= _ONSET_DAYS + 1
        return 1.5 if is_sized and is_fresh and stated.first > days.last else APART
    if age is None or (stated and stated.gap(news.facts.implied or EVER)):
        return (
            0.5
            if stated and not stated.gap(days) and (is_sized or (record.magnitude or 0) >= _LARGE)
            else APART
        )
    # Only a large quake is still in the news after some days.
    is_news = (is_sized and age <= MARGIN_DAYS) or (record.magnitude or 0) >= min(4 + age / 3, 6.5)
    return (
        0.15 * min(max(age, 0), 10)
        if is_news and age <= (_ONSET_DAYS if news.onset else RECENT_DAYS)
        else APART
    )


def _quake_doubt(news: Identity, record: Official, magnitude: float) -> float:
    """Of two quakes that fit as well, the larger is the one in the news."""
    facts = news.facts
    size = min((round(abs(number - magnitude), 3) for (_, number), _ in facts.numbers), default=None)
    if magnitude < _least_magnitude(news) or (size or 0) > _MAGNITUDES_APART:
        return APART
    is_sized = size is not None and size <= _SAME_SIZE
    found = _time_doubt(news, record, is_sized=is_sized) + 2 * max(0, (size or 0) - 0.2) - magnitude
    if found == APART:
        return APART
    felt_km = 60 + 10 ** (0.4 * magnitude - 0.3)
    site, country = _distances(facts, record)
    is_exact = is_sized and found + magnitude <= 0.5 and news.days.last - news.days.first <= MARGIN_DAYS
    if site is not None and site <= felt_km:
        found += 0.5 * site / felt_km
    elif country is not None and country <= felt_km and (site is None or is_exact):
        is_vague = not news.part and news.days.last - news.days.first > _MONTH
        found += APART if is_vague and not is_sized else 0.3 if site is None else 1.5
    else:
        found += 1.5 if is_exact and site is None and country is None else APART
    minute = record.start % 1 * 1440
    if instants := [
        abs((clock.utc - minute + 720) % 1440 - 720) for clock, _ in facts.clocks if clock.utc is not None
    ]:
        found += -1 if min(instants) <= 5 else 0.5
    return found


def _lasting_doubt(news: Identity, record: Official) -> float:
    facts, days = news.facts, Days(int(record.start), int(record.end))
    known = [span for span in (facts.date, facts.implied) if span and (span is facts.date or news.part)]
    gap = min((span.gap(days) for span in known), default=math.inf)
    if gap > MARGIN_DAYS:
        return APART
    if record.name in facts.proper_names:
        return gap / 100
    is_vague = not news.part and news.days.last - news.days.first > _MONTH
    if is_vague or gap > _ONSET_DAYS + 1 or (record.type == "Storm" and (record.name or facts.names)):
        return APART
    site, country = _distances(facts, record)
    if site is not None and site <= _NEAR_KM.get(record.type, 0):
        # A region holds many fires, and then only a place as fine as a town says which is meant.
        fine = min(
            (record.position.distance(s.position) for s in facts.located if s.position and record.position),
            default=0,
        )
        limit = 3 * _NEAR_KM.get(record.type, 0)
        return 1 + fine / limit + gap / 10 if fine <= limit or record.type != "Wildfire" else APART
    return 9 + gap / 10 if site is None and country == 0 and record.type in ("Flood", "Eruption") else APART


def _news_doubt(news: Identity, record: Official) -> float:
    if news.facts.types[0][0] != record.type:
        return APART
    return (
        _lasting_doubt(news, record)
        if record.magnitude is None
        else _quake_doubt(news, record, record.magnitude)
    )


def best_record(news: Identity, records: Mapping[str, Official]) -> str | None:
    """The part of the record that an event in the news is."""
    if (days := days_to_search(news)) is None:
        return None
    least, (first, last) = least_to_search(news), days
    near = (
        (part, one)
        for part, one in records.items()
        if (one.magnitude is None or one.magnitude >= least) and one.start <= last + 1 and one.end >= first
    )
    found, part = min(((_news_doubt(news, record), part) for part, record in near), default=(APART, ""))
    return None if found == APART else part
