"""A domain: the event types and slots that a model fills. It is declared in a TOML file."""

import re
import tomllib
from collections.abc import Iterable
from functools import cached_property
from pathlib import Path
from typing import Literal, Self

from pydantic import BaseModel, ConfigDict, ValidationError, field_validator, model_validator

from extract.errors import InputError, first_problem

PACKAGED = Path(__file__).parent / "domains"

Finder = Literal["date", "time", "place", "number", "count", "length", "coordinates"]
Normaliser = Literal["text", Finder]


class _Table(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class Slot(_Table):
    accepts: tuple[str, ...]
    normaliser: Normaliser = "text"
    several: bool = False


class EventType(_Table):
    """A type without triggers is looked for in the article as a whole."""

    triggers: tuple[str, ...] = ()
    slots: tuple[str, ...] = ()


class Pattern(_Table):
    """Candidate mentions beside the tagger's: all that a normaliser can read, or a regular expression's
    matches (its first group that matched, if it has groups)."""

    type: str
    finder: Finder | None = None
    regex: str | None = None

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

    @model_validator(mode="after")
    def _declares_its_slots(self) -> Self:
        for name, event in self.events.items():
            for slot in event.slots:
                if slot not in self.slots:
                    raise ValueError(f"events.{name} lists the slot {slot!r}; add a [slots.{slot}] table")
        return self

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
            return cls.model_validate({"name": path.stem} | tomllib.loads(path.read_text("utf-8-sig")))
        except (tomllib.TOMLDecodeError, UnicodeDecodeError) as error:
            raise InputError(f"{path} is not TOML in UTF-8: {error}.") from error
        except ValidationError as error:
            raise InputError(f"{path}: {first_problem(error)}.") from error
