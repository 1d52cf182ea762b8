"""Towns, regions, countries, seas and volcanoes by name, from the sources in data/CREDITS.md."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import numpy as np

from extract.text.classes import word_class
from extract.text.folding import fold
from extract.text.lexicon import common_words
from extract.values.globe import Position

FILE = Path(__file__).parent / "data" / "gazetteer.npz"
PLACE_KINDS = ("country", "region", "city", "town", "sea", "volcano")
STEPS_PER_DEGREE = 100  # about 1 km, which keeps a coordinate in 16 bits
STEPS_PER_WEIGHT = 5
_WORD = re.compile(r"[^\W_]+")
_JOINERS = frozenset("-‐‑–'’‘ʻ.")
_SHORT_FORMS = {"st": "saint", "ste": "sainte", "mt": "mount", "ft": "fort"}


@dataclass(frozen=True, slots=True)
class Entry:
    """A place as the gazetteer has it."""

    id: str  # such as "geonames:2514891", "gvp:211060" or "region:ES/murcia"
    name: str
    kind: str
    country: str | None  # None for a sea, or a region that several countries share
    latitude: float
    longitude: float
    radius: int  # km, roughly; 0 for a town
    weight: float  # log10 of the population, or its like for a sea or a mountain range
    zone: str | None  # None where the place spans several time zones
    parent: "Entry | None"  # the smallest administrative region around it

    @property
    def position(self) -> Position:
        return Position(self.latitude, self.longitude)

    @property
    def regions(self) -> list["Entry"]:
        """The administrative regions around it, from the smallest to the largest."""
        return [self.parent, *self.parent.regions] if self.parent else []

    def __hash__(self) -> int:
        return hash(self.id)


@lru_cache(maxsize=50_000)
def place_key(name: str) -> str:
    """What all spellings of a name share: "St-Étienne" and "SAINT ETIENNE" give "saint etienne"."""
    return " ".join(_SHORT_FORMS.get(word, word) for word in _WORD.findall(fold(name)))


class _Gazetteer:
    """Sorted keys, a row for each name of each place. Places are numbered in order of main name."""

    def __init__(self) -> None:
        with np.load(FILE) as file:
            self._columns = {name: file[name] for name in file.files}
        self.keys = self._columns.pop("keys").tobytes().decode().split("\n")
        names = self._columns.pop("names")
        self._names = names.tobytes()
        self._name_starts = np.concatenate(([0], np.flatnonzero(names == ord("\n")) + 1, [len(names) + 1]))
        self._areas = self._columns.pop("areas").tobytes().decode().split("\n")
        self._owners = self._columns.pop("owners")
        self._own_rows = np.flatnonzero(self._owners < 0)
        self._owners[self._own_rows] = np.arange(len(self._own_rows))
        self.place = lru_cache(maxsize=20_000)(self._place)

    def _id(self, number: int, kind: str, country: str) -> str:
        code = int.from_bytes(self._columns["code"][:, number].tobytes(), "little")
        if kind not in ("region", "sea"):
            return f"{'gvp' if kind == 'volcano' else 'geonames'}:{code}"
        key = self.keys[self._own_rows[number]].replace(" ", "-")
        return f"{kind}:{country + '/' if country else ''}{key}{f'/{code + 1}' if code else ''}"

    def _place(self, number: int) -> Entry:
        kind, area, latitude, longitude, radius, weight, parent = (
            int(self._columns[name][number])
            for name in ("kind", "area", "latitude", "longitude", "radius", "weight", "parent")
        )
        country, zone = self._areas[area].split("\t")
        name = self._names[self._name_starts[number] : self._name_starts[number + 1] - 1].decode()
        return Entry(
            id=self._id(number, PLACE_KINDS[kind], country),
            name=name or self.keys[self._own_rows[number]].title(),
            kind=PLACE_KINDS[kind],
            country=country or None,
            latitude=latitude / STEPS_PER_DEGREE,
            longitude=longitude / STEPS_PER_DEGREE,
            radius=radius,
            weight=weight / STEPS_PER_WEIGHT,
            zone=zone or None,
            parent=self.place(int(self._columns["parents"][parent - 1])) if parent else None,
        )

    def named(self, key: str) -> tuple[tuple[Entry, bool], ...]:
        rows = range(bisect_left(self.keys, key), bisect_right(self.keys, key))
        return tuple(
            (self.place(int(self._owners[row])), bool(self._columns["variant"][row])) for row in rows
        )

    def countries(self) -> dict[str | None, Entry]:
        numbers = np.flatnonzero(self._columns["kind"] == PLACE_KINDS.index("country")).tolist()
        return {entry.country: entry for entry in map(self.place, numbers)}

    def longer(self, key: str) -> range:
        """The rows of the names that go on after these words. "!" is the character after the space."""
        return range(bisect_left(self.keys, key + " "), bisect_left(self.keys, key + "!"))


_gazetteer = cache(_Gazetteer)


@lru_cache(maxsize=4096)
def places_named(key: str) -> tuple[tuple[Entry, bool], ...]:
    """The namesakes with this `place_key`, each with whether the name only seldom means that place."""
    return _gazetteer().named(key)


@cache
def _countries() -> dict[str | None, Entry]:
    return _gazetteer().countries()


def country_entry(code: str) -> Entry | None:
    return _countries().get(code)


def country_name(code: str) -> str:
    """The English name of the country with this ISO code, or the code itself if there is none."""
    entry = country_entry(code)
    return entry.name if entry else code


def longer_keys(key: str, limit: int) -> list[str]:
    """The names that start with these words, or none if there are more than `limit`."""
    rows = _gazetteer().longer(key)
    return _gazetteer().keys[rows.start : rows.stop] if len(rows) <= limit else []


@lru_cache(maxsize=50_000)
def _entry(key: str) -> tuple[str | None, bool]:
    """The kind of the best-known place of this name, and whether a longer name starts with it."""
    ordinary = key in common_words() or word_class(key)
    places = () if ordinary else [place for place, variant in places_named(key) if not variant]
    kind = max(places, key=lambda place: (place.kind == "country", place.weight)).kind if places else None
    return kind, bool(_gazetteer().longer(key))


def find_places(words: Sequence[str]) -> list[tuple[int, int, str]]:
    """The longest names among a sentence's tokens, as (first, last + 1, one of `PLACE_KINDS`).

    A name ends in a capitalised word. Where nothing has a capital, small towns are left out, since so many
    of them are also ordinary words.
    """
    caseless = "".join(words).islower()
    found: list[tuple[int, int, str]] = []
    resume = 0
    for first, word in enumerate(words):
        if first < resume or not (caseless or not word.islower() or word_class(word) == "place noun"):
            continue
        key = place_key(word)
        last = first
        longest = None
        while key:
            kind, continues = _entry(key)
            if kind and (kind != "town" and len(key) > 3 if caseless else not words[last].islower()):
                longest = (first, last + 1, kind)
            last += 1 + (last + 1 < len(words) and words[last + 1] in _JOINERS)
            following = place_key(words[last]) if continues and last < len(words) else ""
            key = following and f"{key} {following}"
        if longest:
            found.append(longest)
            resume = longest[1]
    return found
