"""What the readers of events return. `dataclasses.asdict` of each is its JSON form."""

from dataclasses import dataclass, field

from pydantic import JsonValue


@dataclass(frozen=True, slots=True)
class Place:
    """`precision` is `coordinates`, `town`, `region` or `country`. It may be off by `radius_km`."""

    name: str | None
    country: str | None
    latitude: float | None
    longitude: float | None
    precision: str | None
    radius_km: float | None


@dataclass(frozen=True, slots=True)
class Value:
    """One value of a slot. `label` is fit to show ("at least 12"), and `sources` counts copies once."""

    value: JsonValue
    label: str
    sources: int
    confidence: float
    details: dict[str, JsonValue] = field(default_factory=dict)


@dataclass(frozen=True, slots=True)
class CatalogueEntry:
    """An agency's record of an event. `name` is the agency's."""

    name: str
    id: str
    url: str | None


@dataclass(frozen=True, slots=True)
class Correction:
    """What an analyst did to an event. `action` is `set`, `merge`, `split` or `hide`."""

    id: str
    action: str
    what: str
    who: str
    when: str
    note: str | None


@dataclass(frozen=True, slots=True)
class Event:
    """One fused event. `values` holds each slot's values, best first, and `rivals` the rest.

    `date` is the one that articles state. `first_date` and `last_date` also draw on when they were published.
    `day` orders events: it is `date`, or else `first_date`. An event is `main` if some article is about it,
    and `current` if one gives it as news. A `doubtful` one is too unsure to be listed, and an `ambiguous` one
    is a recalled event that fits several others. `updated` is when the linker last changed it.
    `disputed` has, for each corrected slot, what later news says against it. An analyst has `hidden` it.
    """

    id: str
    domain: str
    type: str
    title: str
    date: str | None
    first_date: str | None
    last_date: str | None
    day: str | None
    place: Place | None
    countries: list[str]
    confidence: float
    main: bool
    current: bool
    doubtful: bool
    ambiguous: bool
    articles: int
    sources: int
    first_published: str | None
    last_published: str | None
    updated: str
    values: dict[str, list[Value]]
    rivals: dict[str, list[Value]]
    catalogue: list[CatalogueEntry] = field(default_factory=list)
    corrections: list[Correction] = field(default_factory=list)
    disputed: dict[str, Value] = field(default_factory=dict)
    hidden: bool = False


@dataclass(frozen=True, slots=True)
class Page:
    events: list[Event]
    total: int


@dataclass(frozen=True, slots=True)
class Source:
    """An article that reports an event or, by its `authority`, a catalogue's record or a correction.

    `copy_of` is the key of the earlier article that it repeats.
    """

    key: str
    id: str | None
    source: str | None
    title: str | None
    url: str | None
    published: str | None
    language: str | None
    main: bool
    confidence: float
    copy_of: str | None
    authority: str = "news"


@dataclass(frozen=True, slots=True)
class Evidence:
    """Where an article gives a value. `start`, `end` and `sentence_start` count in its `field`."""

    article: Source
    text: str
    start: int
    end: int
    confidence: float
    sentence: str
    sentence_start: int
    field: str = "text"


@dataclass(frozen=True, slots=True)
class Supported:
    """A value with its first few pieces of evidence. A rival is not `chosen`."""

    value: Value
    chosen: bool
    evidence: list[Evidence]


@dataclass(frozen=True, slots=True)
class Step:
    """A value of a figure that changes, such as a toll, and when it was first published."""

    published: str
    value: Value
    evidence: Evidence


@dataclass(frozen=True, slots=True)
class EventDetail:
    event: Event
    slots: dict[str, list[Supported]]
    history: dict[str, list[Step]]
