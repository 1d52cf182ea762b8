"""Clock times, stored as `18:40`, with their zone and their instant where the article settles those."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from datetime import UTC, datetime, time
from typing import Any, Self

from extract.values.clocks import clock_qualifier
from extract.values.context import Context
from extract.values.instants import LOCAL, instant_of, restatement_of, zone_rules, zoned_clock
from extract.values.value import Fields, Value, present, spaced

_MINUTES_A_DAY = 24 * 60


@dataclass(frozen=True, kw_only=True)
class Time(Value):
    """A time of day. `clock` is the hour and minute as written, and `instant` carries that clock's offset.

    `zone` is "local", "UTC", an offset such as "+09:00", an IANA name, or None if the article names none.
    """

    kind = "time"
    is_scalar = True

    clock: time | None = None
    qualifier: str | None = None
    zone: str | None = None
    instant: datetime | None = None

    @classmethod
    def mention_pattern(cls, lang: str) -> str:
        return "time_mention"

    @classmethod
    def parse(cls, start: int, end: int, context: Context) -> Self:
        clock = zoned_clock((start, end), context)
        if clock is None:
            return cls()
        other, day = restatement_of(clock, context), context.event_day
        return cls(
            clock=clock.time.replace(second=0),
            qualifier=clock_qualifier(clock.span[0], context),
            zone=clock.zone or (LOCAL if other else None),
            instant=instant_of(clock, other, day, context) if day else None,
        )

    @classmethod
    def from_json(cls, filler: Mapping[str, Any]) -> Self:
        instant = None
        if filler.get("utc"):
            instant = datetime.fromisoformat(filler["utc"]).astimezone(
                zone_rules(filler.get("utc_offset", "UTC"))
            )
        return cls(
            text=filler.get("text", ""),
            clock=time.fromisoformat(filler["value"]) if filler.get("value") else None,
            qualifier=filler.get("qualifier"),
            zone=filler.get("zone"),
            instant=instant,
        )

    @property
    def utc(self) -> datetime | None:
        return self.instant.astimezone(UTC) if self.instant else None

    @property
    def minute_of_day(self) -> int | None:
        return None if self.clock is None else self.clock.hour * 60 + self.clock.minute

    @property
    def is_local(self) -> bool:
        """Whether the article names no zone other than the event's own."""
        return self.zone in (None, LOCAL)

    @property
    def value(self) -> str | None:
        return None if self.clock is None else f"{self.clock:%H:%M}"

    @property
    def details(self) -> Fields:
        details = present(qualifier=self.qualifier, zone=self.zone)
        if self.instant and self.utc:
            offset = f"{self.instant:%z}"
            details["utc_offset"] = f"{offset[:3]}:{offset[3:5]}"
            details["utc"] = self.utc.isoformat().replace("+00:00", "Z")
        return details

    @property
    def label(self) -> str:
        return spaced(self.qualifier, self.value, self.zone) if self.is_known else self.wording

    @property
    def key(self) -> str:
        return json.dumps([self.value, self.zone]) if self.is_known else self._unknown_key

    def distance(self, other: Self) -> float | None:
        """Minutes between the two instants or, failing those, the shorter way round the clock."""
        if self.utc and other.utc:
            return abs((self.utc - other.utc).total_seconds()) / 60
        if self.minute_of_day is None or other.minute_of_day is None:
            return None
        ahead = (self.minute_of_day - other.minute_of_day) % _MINUTES_A_DAY
        return min(ahead, _MINUTES_A_DAY - ahead)

    def agrees_with(self, best: Self) -> bool:
        """The same instant on another clock is no rival."""
        if best.utc and (self.utc == best.utc or self.clock == best.utc.time().replace(second=0)):
            return True
        return self.clock == best.clock
