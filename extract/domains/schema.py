"""A domain: the event types and slots that a model fills. It is declared in a TOML file."""

import re
import tomllib
from collections.abc import Callable, Iterable, Iterator
from functools import cached_property, lru_cache
from pathlib import Path
from typing import Annotated, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from extract.errors import InputError, first_problem

PACKAGED = Path(__file__).parent

Finder = Literal["date", "time", "place", "number", "count", "length", "coordinates"]
Normaliser = Literal["text", Finder]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Slot(_Table):
    accepts: tuple[str, ...]
    normaliser: Normaliser = "text"
    several: bool = False
    latest: bool = False  # the figure changes, so an event takes the one published last


class EventType(_Table):
    """A type without triggers is looked for in the article as a whole.

    `same` names the slots on which two reports of one event agree, each with its tolerance.
    """

    triggers: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()
    same: dict[str, Annotated[float, Field(ge=0, le=1e15)]] = {}


class Pattern(_Table):
    """Candidate mentions beside the tagger's: all that a normaliser can read, or a regular expression's
    matches (its first group that matched, if it has groups)."""

    type: str
    finder: Finder | None = None
    regex: str | None = None
    near: str | None = None  # keep only the matches close to a cue of this group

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
    name: str
    events: dict[str, EventType] = {}
    slots: dict[str, Slot] = {}
    coarse: dict[str, str] = {}
    patterns: tuple[Pattern, ...] = ()
    happened: dict[str, str] = {}  # the value that an attribute, such as realis, has for a real event
    cues: dict[str, str] = {}  # groups of words that mean alike, parted by spaces; "kill*" is a prefix

    @model_validator(mode="after")
    def _declares_its_slots(self) -> Self:
        for name, event in self.events.items():
            for slot in event.slots:
                if slot not in self.slots:
                    raise ValueError(f"events.{name} lists the slot {slot!r}; add a [slots.{slot}] table")
            for slot in event.same:
                if slot not in event.slots:
                    raise ValueError(f"events.{name}.same names {slot!r}, which is not among its slots")
            kinds = [self.slots[slot].normaliser for slot in event.same]
            if kinds.count("date") > 1 or kinds.count("time") > 1:
                raise ValueError(f"events.{name}.same may name only one date and one time")
        for pattern in self.patterns:
            if pattern.near is not None and pattern.near not in self.cues:
                raise ValueError(f"a pattern is near {pattern.near!r}; add that group to [cues]")
        return self

    @cached_property
    def cue_group(self) -> Callable[[str], str | None]:
        """Gives the first group that has a lower-case word."""
        groups = {word: name for name, words in reversed(self.cues.items()) for word in words.lower().split()}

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

    def types_read_as(self, *normalisers: Normaliser) -> set[str]:
        slots: Iterable[Slot] = self.slots.values()
        return {name for slot in slots if slot.normaliser in normalisers for name in slot.accepts}

    @classmethod
    def read(cls, source: str | Path) -> Self:
        """Read a TOML file, or the packaged domain of that name."""
        packaged = {path.parent.name: path for path in sorted(PACKAGED.glob("*/domain.toml"))}
        path = Path(source) if Path(source).is_file() else packaged.get(str(source))
        if path is None:
            raise InputError(f"No domain {str(source)!r}. Give a TOML file, or one of {', '.join(packaged)}.")
        try:
            tables = tomllib.loads(path.read_text("utf-8-sig"))
            name = path.resolve().parent.name if path.stem == "domain" else path.stem
            domain = cls.model_validate({"name": name} | tables)
        except UnicodeDecodeError as error:
            raise InputError(f"{path} is not in UTF-8. Save it in that encoding.") from error
        except tomllib.TOMLDecodeError as error:
            raise InputError(f"{path} is not TOML: {error}.") from error
        except ValidationError as error:
            raise InputError(f"{path}: {first_problem(error)}.") from error
        if slip := next(_slips(domain), None) if tables else "it is empty. Declare [events] or [coarse]":
            raise InputError(f"{path}: {slip}.")
        return domain


def _slips(domain: Domain) -> Iterator[str]:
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
