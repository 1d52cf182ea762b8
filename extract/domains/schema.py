"""A domain: the event types and slots that a model fills. It is declared in a TOML file."""

import re
import tomllib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    field_validator,
    model_validator,
)

from extract.domains.defaults import with_defaults
from extract.domains.examples import Example
from extract.errors import InputError, first_problem
from extract.readers.decoding import read_text
from extract.values import KINDS, Date, Place, Quantity, Time, Value

PACKAGED = Path(__file__).parent


def _one_of(names: Collection[str]) -> AfterValidator:
    def check(name: str) -> str:
        if name not in names:
            raise ValueError(f"{name!r} is not one of {', '.join(sorted(names))}")
        return name

    return AfterValidator(check)


Normaliser = Annotated[str, _one_of(KINDS)]
"""The name of a kind of value."""
Finder = Annotated[str, _one_of([name for name, kind in KINDS.items() if kind.has_finder()])]
"""The name of a kind of value that can find its own mentions."""


def _labels(name: str, types: Sequence[str]) -> dict[str, str]:
    """A name such as `Victim/Person` for each type, or the bare name where there is no choice."""
    return {name: types[0]} if len(types) == 1 else {f"{name}/{type}": type for type in types}


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Slot(_Table):
    """A slot of a template: the entity types that may fill it, and the kind of its values."""

    accepts: tuple[str, ...]
    normaliser: Normaliser = "text"
    several: bool = False
    latest: bool = False  # the figure changes, so an event takes the one published last
    toll: bool = False  # a running total, which falls only when it is corrected
    description: str = ""

    @property
    def kind(self) -> type[Value]:
        """The class of the slot's values."""
        return KINDS[self.normaliser]


class EventType(_Table):
    """A type of event. One without triggers is looked for in the article as a whole.

    `same` names the slots on which two reports of one event agree, each with its tolerance. `causes` names
    the types as which it may also be reported, as a storm is as a flood. A `sudden` event happens at one
    moment. `titles` are headlines, of which an event takes the first whose `{fields}` it can fill.
    `description` and `examples` tell a language model what to label.
    """

    triggers: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()
    same: dict[str, Annotated[float, Field(ge=0, le=1e15)]] = {}
    causes: tuple[str, ...] = ()
    sudden: bool = False
    titles: tuple[str, ...] = ()
    description: str = ""
    examples: tuple[str, ...] = ()


class Pattern(_Table):
    """A source of candidate mentions beside the tagger.

    It gives all that a kind of value can find, or a regular expression's matches (their last group that
    matched, if it has groups).
    """

    type: str
    finder: Finder | None = None
    regex: str | None = None
    near: str | None = None  # keep only the matches close to a cue of this group
    hint: bool = True  # whether the tagger is shown the matches; the later stages always are

    @field_validator("regex")
    @classmethod
    def _compiles(cls, regex: str | None) -> str | None:
        try:
            re.compile(regex or "")
        except re.error as error:
            raise ValueError(f"not a regular expression ({error})") from error
        return regex

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        if (self.finder is None) == (self.regex is None):
            raise ValueError("give either finder or regex")
        return self


class Domain(_Table):
    """The event types of one subject, their slots, and the patterns and cues that help to find them."""

    name: str
    replaces: tuple[str, ...] = ()  # older domains whose stored work this one takes over
    events: dict[str, EventType] = {}
    slots: dict[str, Slot] = {}
    coarse: dict[str, str] = {}
    aliases: dict[str, tuple[str, ...]] = {}  # an actor's usual name, and its others
    patterns: tuple[Pattern, ...] = ()
    happened: dict[str, str] = {}  # the value that an attribute, such as realis, has for a real event
    current: dict[
        str, str
    ] = {}  # the value that an attribute, such as recency, has for an event that is news
    cues: dict[str, str] = {}  # groups of words that mean alike, parted by spaces; "kill*" is a prefix
    description: str = ""  # for a language model: the subject, and what holds for all the event types
    attributes: dict[str, dict[str, str]] = {}  # for each attribute to label, what each of its values means
    event_per_mention: bool = False  # label each trigger as an event of its own, and none as the main one

    @model_validator(mode="after")
    def _declares_its_slots(self) -> Self:
        for name, event in self.events.items():
            for slot in event.slots:
                if slot not in self.slots:
                    raise ValueError(f"events.{name} lists the slot {slot!r}; add a [slots.{slot}] table")
            for slot in event.same:
                if slot not in event.slots:
                    raise ValueError(f"events.{name}.same names {slot!r}, which is not among its slots")
            for other in event.causes:
                if other not in self.events:
                    raise ValueError(f"events.{name}.causes names {other!r}; add an [events.{other}] table")
            for field in re.findall(r"\{([^{}]+)\}", " ".join(event.titles)):
                if field not in (*event.slots, "place"):
                    raise ValueError(
                        f"events.{name}.titles names {field!r}, which is neither a slot nor place"
                    )
            kinds = [self.slots[slot].kind for slot in event.same]
            if kinds.count(Date) > 1 or kinds.count(Time) > 1:
                raise ValueError(f"events.{name}.same may name only one date and one time")
        for name, definition in self.slots.items():
            if definition.toll and (definition.latest or not issubclass(definition.kind, Quantity)):
                raise ValueError(
                    f"slots.{name} is a toll, so it needs a normaliser of numbers and no `latest`"
                )
        for pattern in self.patterns:
            if pattern.near is not None and pattern.near not in self.cues:
                raise ValueError(f"a pattern is near {pattern.near!r}; add that group to [cues]")
        return self

    @cached_property
    def cue_group(self) -> Callable[[str], str | None]:
        """A function that gives a lower-case word's group. Of several groups, the first by name counts."""
        by_name = sorted(self.cues.items(), reverse=True)
        groups = {word: name for name, words in by_name for word in words.lower().split()}

        @lru_cache(maxsize=50_000)
        def group(word: str) -> str | None:
            forms = (word, *(f"{word[:length]}*" for length in range(min(len(word), 24), 0, -1)))
            return next((groups[form] for form in forms if form in groups), None)

        return group

    def cues_in(self, words: Iterable[str]) -> dict[int, str]:
        """The group of each cue, by its position."""
        return (
            {at: group for at, group in enumerate(map(self.cue_group, words)) if group} if self.cues else {}
        )

    @cached_property
    def event_of_trigger(self) -> dict[str, str]:
        """The event type that each trigger type names."""
        return {trigger: name for name, event in self.events.items() for trigger in event.triggers}

    @cached_property
    def slots_accepting(self) -> dict[tuple[str, str], list[str]]:
        """The slots that a mention may fill, by event type and entity type."""
        accepting: dict[tuple[str, str], list[str]] = {}
        for name, event in self.events.items():
            for slot in event.slots:
                for entity_type in self.slots[slot].accepts:
                    accepting.setdefault((name, entity_type), []).append(slot)
        return accepting

    @cached_property
    def date_types(self) -> set[str]:
        """The entity types that some slot reads as a date."""
        return self._types_read_as(Date)

    @cached_property
    def place_types(self) -> set[str]:
        """The entity types that some slot reads as a place."""
        return self._types_read_as(Place)

    def _types_read_as(self, kind: type[Value]) -> set[str]:
        return {name for slot in self.slots.values() if issubclass(slot.kind, kind) for name in slot.accepts}

    def trigger_labels(self, event: str) -> dict[str, str | None]:
        """The names by which a labeller calls an event type, each with the type that its trigger then has."""
        triggers = self.events[event].triggers
        return {**_labels(event, triggers)} if triggers else {event: None}

    def filler_labels(self, event: str) -> dict[str, tuple[str, str]]:
        """The names by which a labeller calls an event type's slots, each with its slot and entity type."""
        return {
            label: (slot, entity_type)
            for slot in self.events[event].slots
            for label, entity_type in _labels(slot, self.slots[slot].accepts).items()
        }

    def changed(self, **fields: object) -> Self:
        """A copy with other values for some fields. `model_copy` would keep the cached properties."""
        return self.model_validate(self.model_dump() | fields)

    @classmethod
    def read(cls, source: str | Path) -> Self:
        """Read a TOML file, or the packaged domain of that name."""
        packaged = {path.parent.name: path for path in sorted(PACKAGED.glob("*/domain.toml"))}
        path = Path(source) if Path(source).is_file() else packaged.get(str(source))
        if path is None:
            raise InputError(f"No domain {str(source)!r}. Give a TOML file, or one of {', '.join(packaged)}.")
        try:
            tables = tomllib.loads(read_text(path))
            name = path.resolve().parent.name if path.stem == "domain" else path.stem
            domain = cls.model_validate({"name": name} | with_defaults(tables))
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path} is not TOML: {error}.") from error
        except ValidationError as error:
            raise InputError(f"{path}: {first_problem(error)}.") from error
        if not tables:
            raise InputError(f"{path}: it is empty. Declare [events] or [coarse].")
        if mistake := next(_mistakes(domain), None):
            raise InputError(f"{path}: {mistake}.")
        return domain


def _mistakes(domain: Domain) -> Iterator[str]:
    """What a file cannot have meant, though a domain derived from a corpus may have it."""
    if not domain.name.strip():
        yield "name is empty"
    for name, event in domain.events.items():
        for trigger in event.triggers:
            if (other := domain.event_of_trigger[trigger]) != name:
                yield f"events.{name} and events.{other} both list the trigger {trigger!r}; keep one"
    used = {*domain.event_of_trigger, *(kind for slot in domain.slots.values() for kind in slot.accepts)}
    for pattern in domain.patterns if domain.events else ():
        if pattern.type not in used:
            yield f"nothing uses a pattern's type {pattern.type!r}; in use are {', '.join(sorted(used))}"
    for name, values in domain.attributes.items():
        if not values:
            yield f"attributes.{name} has no values; give each one a line that says what it means"
    for name in domain.events:
        yield from _mistakes_in_examples(domain, name)


def _mistakes_in_examples(domain: Domain, event: str) -> Iterator[str]:
    triggers, fillers = domain.trigger_labels(event), domain.filler_labels(event)
    values = {value for meanings in domain.attributes.values() for value in meanings}
    for example in map(Example.parse, domain.events[event].examples):
        if not example.text.strip():
            yield f"events.{event} has an empty example"
        for mark in example.marks:
            label, *stated = mark.parts
            where = f"an example of events.{event} marks {example.text[mark.start : mark.end]!r}"
            if mark.label not in fillers and label not in triggers:
                yield f"{where} as {mark.label!r}; use one of {', '.join([*triggers, *fillers])}"
            elif mark.label not in fillers and not values.issuperset(stated):
                yield f"{where} as {mark.label!r}; after a comma, give a value from [attributes]"
