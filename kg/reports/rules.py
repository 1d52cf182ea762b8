"""The rules by which the reports of each type of event are linked and fused."""

import math
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Self

from pydantic import BaseModel, ValidationError

from extract.domains.schema import Domain, EventType, Slot
from extract.errors import KgError, first_problem
from extract.values import Count, Date, Location, Quantity, Time, Value, Words
from kg.hashing import digest

FEATURES = 1
"""The version of the features of linking and confidence. It rises when one is added."""


class Weights(BaseModel, frozen=True):
    """A logistic model over named features. A feature that has no weight counts for nothing."""

    weights: dict[str, float]

    def log_odds(self, features: Mapping[str, float]) -> float:
        return sum(self.weights.get(name, 0) * value for name, value in features.items())

    def probability(self, features: Mapping[str, float]) -> float:
        return (1 + math.tanh(self.log_odds(features) / 2)) / 2


class Learned(BaseModel, frozen=True):
    """What `kg train` learns about events from a corpus that has `cluster`.

    `link` scores a report against an event, and `confidence` gives the chance that an event is real and
    current. `common_words` are the words that say nothing of which event an article is about.
    """

    features: int = 1
    link: Weights
    confidence: Weights | None = None
    common_words: tuple[str, ...] = ()


class DomainRules(BaseModel, frozen=True):
    """The part of a model that linking and fusion need. The graph keeps a copy, so they load no model."""

    domain: str
    events: dict[str, EventType]
    slots: dict[str, Slot]
    learned: Learned | None = None
    is_fallback: bool = False
    aliases: dict[str, tuple[str, ...]] = {}

    @classmethod
    def of(cls, domain: Domain, learned: Mapping[str, Any] | None = None) -> Self:
        """`learned` is a model's `linking`. One that needs features of a newer kg is refused."""
        try:
            record = Learned.model_validate(learned) if learned else None
        except ValidationError as error:
            raise KgError(
                f"The {domain.name} model's linking.json is damaged ({first_problem(error)})."
            ) from None
        if record and record.features > FEATURES:
            raise KgError(f"The {domain.name} model links by features that this kg lacks. Upgrade kg.")
        return cls(
            domain=domain.name,
            events=domain.events,
            slots=domain.slots,
            learned=record,
            aliases=domain.aliases,
        )

    @cached_property
    def stored(self) -> str:
        return self.model_dump_json(exclude_defaults=True)

    @cached_property
    def digest(self) -> str:
        return digest(self.stored)


@dataclass(frozen=True)
class Rule:
    """How the reports of one type are linked and fused, whichever domain they come from."""

    event: EventType
    slots: Mapping[str, Slot]
    learned: Learned | None
    _by_kind: dict[type[Value], list[str]] = field(default_factory=dict, compare=False, repr=False)

    def slots_of(self, kind: type[Value]) -> list[str]:
        """The slots that hold this kind of value, with those that identify the event first."""
        if kind not in self._by_kind:
            found = [name for name, slot in self.slots.items() if issubclass(slot.kind, kind)]
            self._by_kind[kind] = sorted(found, key=lambda name: name not in self.event.same)
        return self._by_kind[kind]

    def tolerances(self, kind: type[Value]) -> dict[str, float]:
        """The part of `same` that compares this kind of value."""
        return {slot: self.event.same[slot] for slot in self.slots_of(kind) if slot in self.event.same}

    @cached_property
    def days(self) -> int | None:
        """By how many days two dates of one event may differ, if the rule compares dates."""
        return next((math.ceil(days) for days in self.tolerances(Date).values()), None)

    @cached_property
    def compares_places(self) -> bool:
        return bool(self.tolerances(Location))

    @cached_property
    def compares_names(self) -> bool:
        return bool(self.tolerances(Words))

    @cached_property
    def compares_numbers(self) -> bool:
        return bool(self.tolerances(Quantity))

    @cached_property
    def is_sudden(self) -> bool:
        """Whether such an event happens at one moment, as one that is known by its clock time does."""
        return self.event.sudden or bool(self.tolerances(Time))

    @cached_property
    def toll(self) -> str | None:
        """The first figure that changes over time."""
        changing = [name for name, slot in self.slots.items() if slot.toll or slot.latest]
        counts = (name for name in changing if self.slots[name].kind is Count)
        return next(counts, changing[0] if changing else None)

    @cached_property
    def common_words(self) -> frozenset[str]:
        return frozenset(self.learned.common_words if self.learned else ())

    @cached_property
    def digest(self) -> str:
        parts = (self.event, *self.slots.values(), self.learned)
        return digest(
            list(self.slots), [part and part.model_dump_json(exclude_defaults=True) for part in parts]
        )


Rules = Mapping[str, Rule]
"""The rule of each type of event."""


def rules_of(domains: Iterable[DomainRules]) -> Rules:
    """Each type's rule, from domains that are given oldest first.

    Of the domains that declare a type, one with a learned scorer leads, and then the newest. The slots of
    the others follow its own. A fallback counts only for the types that no other declares.
    """
    rules: dict[str, Rule] = {}
    for domain in sorted(domains, key=lambda one: (one.is_fallback, one.learned is not None)):
        for name, event in domain.events.items():
            if domain.is_fallback and name in rules:
                continue
            slots = {slot: domain.slots[slot] for slot in event.slots}
            earlier = rules[name].slots if name in rules else {}
            slots |= {slot: definition for slot, definition in earlier.items() if slot not in slots}
            rules[name] = Rule(event, slots, domain.learned)
    return rules


def families(rules: Rules) -> list[list[str]]:
    """The sets of types whose reports may be of one event, as a storm's and a flood's may."""
    found: list[set[str]] = []
    for name, rule in rules.items():
        family = {name, *rule.event.causes}
        family.update(*(other for other in found if other & family))
        found = [other for other in found if not other & family] + [family]
    return sorted(sorted(family) for family in found)
