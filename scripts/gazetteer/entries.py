"""A place of the gazetteer, and the making of a region from its towns."""

import math
import tomllib
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any
from zoneinfo import ZoneInfo

import numpy as np

from extract.values.gazetteer import place_key

CITY_POPULATION = 100_000
MAJORITY = 0.93  # of the people in a region, for it to have their country or their time zone
ISLET_RADIUS = 100  # km
KM_PER_DEGREE = 111.2
ADDITIONS = tomllib.loads(Path(__file__).with_name("additions.toml").read_text(encoding="utf-8"))


@dataclass(eq=False)
class Entry:
    """A place. `code` is its number at its source, and `members` are the towns of a division."""

    name: str
    kind: str
    country: str
    latitude: float
    longitude: float
    population: float
    zone: str
    radius: float = 0
    aliases: set[str] = field(default_factory=set)
    variants: set[str] = field(default_factory=set)
    code: int = 0
    fame: float = 0  # added to the log10 of the population
    members: set["Entry"] = field(default_factory=set)
    parent: "Entry | None" = None

    def usual_keys(self) -> set[str]:
        return {place_key(name) for name in (self.name, *self.aliases)} - {""}


@cache
def clock(zone: str) -> tuple[object, ...]:
    return tuple(ZoneInfo(zone).utcoffset(datetime(2025, month, 15)) for month in (1, 7))


def majority(towns: Iterable[tuple[Any, float]]) -> Any:
    people: dict[Any, float] = defaultdict(float)
    for value, population in towns:
        people[value] += population + 1
    return next((value for value, count in people.items() if count >= MAJORITY * sum(people.values())), "")


def region(names: Sequence[str], towns: Sequence[Entry], centre: tuple[float, float] | None = None) -> Entry:
    """A region whose size, country and time zone are those of its towns, and by default its centre too."""
    latitudes = np.array([town.latitude for town in towns])
    longitudes = np.array([town.longitude for town in towns])
    latitude, longitude = centre or (float(np.median(latitudes)), float(np.median(longitudes)))
    east = ((longitudes - longitude + 180) % 360 - 180) * math.cos(math.radians(latitude))
    radius = float(np.quantile(np.hypot(latitudes - latitude, east), 0.98)) * KM_PER_DEGREE if towns else 0
    usual = majority((clock(town.zone), town.population) for town in towns)
    zones = Counter(town.zone for town in towns if clock(town.zone) == usual)
    return Entry(
        names[0],
        "region",
        majority((town.country, town.population) for town in towns),
        latitude,
        longitude,
        sum(town.population for town in towns),
        zones.most_common(1)[0][0] if zones else "",
        max(radius, 20),
        set(names),
    )


def division(
    names: Sequence[str], towns: Sequence[Entry], centre: tuple[float, float] | None = None
) -> Entry:
    """A region that its towns belong to, such as a state or a county."""
    entry = region(names, towns, centre)
    entry.members = set(towns)
    return entry
