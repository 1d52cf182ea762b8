"""Place names, as a country and a position."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from extract.text.folding import fold, plain
from extract.text.lexicon import LANGUAGES
from extract.text.tokens import Text
from extract.values.candidates import candidates, with_initial_spelled_out
from extract.values.context import Context, Span
from extract.values.gazetteer import Entry, find_places, place_key
from extract.values.globe import Position
from extract.values.kinds.length import Length
from extract.values.location import Location, position_from_json
from extract.values.namesakes import announced_kind, bordering_country, resolve, surrounding_country
from extract.values.offsets import Offset, offset_before
from extract.values.value import Fields, present

_LARGEST_WITH_CENTRE = 3000  # km: the middle of an ocean or a continent says nothing of an event in it
_PARTICLES = frozenset(
    [
        "al",
        "el",
        "la",
        "las",
        "le",
        "les",
        "los",
        "san",
        "santa",
        "santo",
        "são",
        "saint",
        "sainte",
        "st",
        "mount",
        "mt",
        "fort",
        "port",
        "puerto",
        "new",
    ]
)
_EXACTNESS = {"country": 0, "region": 1, "town": 2}


def _is_larger_than_its_town(span: Span, context: Context) -> bool:
    """Names such as "Napa Valley" and "the district of Napa" are placed at the town, but are larger."""
    if (is_town := announced_kind(span, context)) is not None:
        return not is_town
    key = place_key(context.text[slice(*span)])
    return " " in key and all(one.doubtful for one in candidates(key, context.lang))


@dataclass(frozen=True, kw_only=True)
class Place(Location):
    """A named place. `country` is an ISO code, and `precision` is "town", "region" or "country".

    A region or a country stands at its centre, with a rough `radius_km`. For "73 km north of Lima",
    `position` is moved by the `offset`, and `anchor` is the position of Lima itself.

    `id` is the gazetteer's, and `region` and `region_id` are those of the state or province that it lies in.
    """

    kind = "place"
    usual_types = ("location", "place", "loc", "gpe", "country", "city")
    usual_tolerance = 25

    name: str | None = None
    country: str | None = None
    id: str | None = None
    region: str | None = None
    region_id: str | None = None
    precision: str | None = None
    radius_km: float | None = None
    offset: Offset | None = None
    anchor: Position | None = None

    @classmethod
    def has_finder(cls) -> bool:
        return True

    @classmethod
    def find(cls, text: Text) -> list[Span]:
        return [(first, last) for first, last, _ in find_places(text.words)]

    @classmethod
    def find_in(cls, tokens: range, text: Text) -> list[Span]:
        names = find_places(text.words[tokens.start : tokens.stop])
        return [(tokens.start + first, tokens.start + last) for first, last, _ in names]

    @classmethod
    def grow(cls, first: int, last: int, text: Text) -> Span:
        """A name that the finder lacks takes in the "N." before it, and goes on after "Al" or "San"."""
        first, last = super().grow(first, last, text)
        words, sentence = text.words, text.sentences[text.sentence_of[first]]
        initial = first - (2 if words[first - 1] == "." else 1)
        if initial >= sentence.start and with_initial_spelled_out(place_key(" ".join(words[initial:last]))):
            first = initial if words[initial].isupper() else first
        while text.lower[last - 1] in _PARTICLES:
            following = last + (words[last : last + 1] in (["-"], ["."]))
            if following >= sentence.stop or not words[following].istitle():
                break
            last = following + 1
        return first, last

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        span, written = (start, end), context.text[start:end]
        if not place_key(written):
            return cls()
        offset, entry = offset_before(start, context, Length), resolve(span, context)
        if entry is None:
            name = " ".join("".join(c for c in written if fold(c) or c.isprintable()).split())
            country = surrounding_country(span, context)
            return cls(name=name, country=country, precision="country" if country else None, offset=offset)
        place = replace(cls.of_entry(entry), offset=offset)
        if entry.country is None and place.position:
            place = replace(place, country=bordering_country(entry, span, context))
        if entry.radius:
            # A distance from a region is measured from its edge, which the gazetteer does not hold.
            return place
        if _is_larger_than_its_town(span, context):
            place = replace(place, precision="region")
        if offset and offset.bearing is not None:
            return replace(
                place, position=entry.position.moved(offset.km, offset.bearing), anchor=entry.position
            )
        return place

    @classmethod
    def of_entry(cls, entry: Entry) -> Self:
        if entry.country is None and entry.radius > _LARGEST_WITH_CENTRE:
            return cls(name=entry.name, id=entry.id, precision="region")
        return cls(
            name=entry.name,
            country=entry.country,
            position=entry.position,
            id=entry.id,
            region=entry.regions[-1].name if entry.parent else None,
            region_id=entry.regions[-1].id if entry.parent else None,
            precision="country" if entry.kind == "country" else "region" if entry.radius else "town",
            radius_km=entry.radius or None,
        )

    @classmethod
    def from_json(cls, filler: Mapping[str, Any]) -> Self:
        value, offset = filler.get("value") or {}, filler.get("offset")
        return cls(
            text=filler.get("text", ""),
            name=value.get("name"),
            country=value.get("country"),
            position=position_from_json(value),
            id=filler.get("place_id"),
            region=filler.get("region"),
            region_id=filler.get("region_id"),
            precision=filler.get("precision"),
            radius_km=filler.get("radius_km"),
            offset=Offset(offset["km"], offset.get("direction")) if offset else None,
            anchor=position_from_json(filler.get("anchor")),
        )

    def namesakes(self, lang: str) -> list["Place"]:
        """Every place that the words may mean, the best known first. Other reports may settle which."""
        found = candidates(place_key(self.text), lang) if lang in LANGUAGES else ()
        return [replace(Place.of_entry(one.place), text=self.text) for one in found if not one.doubtful]

    @property
    def is_country(self) -> bool:
        """Whether the name is a country's, rather than that of a place of which only the country is known."""
        return self.precision == "country" and self.position is not None

    @property
    def reach_km(self) -> float:
        """The radius of a region, and any offset that could not move the position."""
        return (self.radius_km or 0) + (self.offset.km if self.offset and not self.anchor else 0)

    @property
    def value(self) -> Fields | None:
        if self.name is None:
            return None
        position = self.position.as_json() if self.position else {"latitude": None, "longitude": None}
        return {"name": self.name, "country": self.country, **position}

    @property
    def details(self) -> Fields:
        return present(
            offset={"km": self.offset.km, "direction": self.offset.direction} if self.offset else None,
            precision=self.precision,
            radius_km=self.radius_km,
            anchor=self.anchor.as_json() if self.anchor else None,
            place_id=self.id,
            region=self.region,
            region_id=self.region_id,
        )

    @property
    def label(self) -> str:
        return self.name or self.wording

    @property
    def key(self) -> str:
        return json.dumps([self.name, self.country, self.precision]) if self.is_known else self._unknown_key

    @property
    def exactness(self) -> int:
        return _EXACTNESS.get(self.precision or "region", 1)

    @property
    def search_terms(self) -> tuple[float | str, ...]:
        return tuple(plain(part) for part in (self.name, self.country) if part)
