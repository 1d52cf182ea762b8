"""Which quake an aftershock follows.

A quake is an aftershock if most of its reports call it so, or if it is smaller than one just before and
beside it. The reach of a main shock doubles with each step of magnitude.
"""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from extract.values import Position
from kg.store.connection import Row

TRIGGER = "Aftershock"
_KM_AT_5, _DAYS_AT_5 = 25, 30
_MOST_KM, MOST_DAYS = 400, 365
_BAND_DEGREES = 4  # of latitude, which is more than the longest reach
_LEAST_WITHOUT_NEWS = 4.5
_USUAL_MAGNITUDE = 6
# Sources differ by less than this on one quake.
_LEAST_SMALLER = 0.15
_DAY = len("2031-03-04")


class Shock(NamedTuple):
    """An event, as far as it matters here. It `is_called` an aftershock by most of its reports."""

    id: str
    group: str
    day: str
    time: str | None
    magnitude: float | None
    position: Position | None
    radius_km: float
    is_called: bool

    @staticmethod
    def of(node: Row) -> "Shock":
        magnitude = node["magnitude"] if isinstance(node["magnitude"], int | float) else None
        position = None if node["latitude"] is None else Position(node["latitude"], node["longitude"])
        time = node["time"] if isinstance(node["time"], str) else None
        return Shock(
            *(node["id"], node["group"] or "", node["day"] or "", time, magnitude, position),
            *(node["radius_km"] or 0, bool(node["called_aftershock"])),
        )

    @property
    def ordinal(self) -> int | None:
        return date.fromisoformat(self.day).toordinal() if len(self.day) == _DAY else None

    @property
    def scale(self) -> float:
        return float(2 ** (min(self.magnitude or _USUAL_MAGNITUDE, 10) - 5))

    @property
    def reach_km(self) -> float:
        return min(_KM_AT_5 * self.scale, _MOST_KM)

    @property
    def until(self) -> str:
        """The last day on which it may have an aftershock."""
        last = (self.ordinal or 1) + min(round(_DAYS_AT_5 * self.scale), MOST_DAYS)
        return date.fromordinal(min(last, date.max.toordinal())).isoformat()


def band_of(shock: Shock, *, has_news: bool) -> int | None:
    """The strip of latitudes under which a quake is indexed. A small one that no article reports is not."""
    is_notable = shock.is_called or (
        shock.magnitude is not None and (has_news or shock.magnitude >= _LEAST_WITHOUT_NEWS)
    )
    return (
        int(shock.position.latitude // _BAND_DEGREES)
        if is_notable and shock.position and shock.ordinal
        else None
    )


def _is_smaller(shock: Shock, main: Shock) -> bool:
    if shock.magnitude is None or main.magnitude is None:
        return shock.is_called and not main.is_called
    gap = main.magnitude - shock.magnitude
    return gap >= _LEAST_SMALLER or (gap >= 0 and shock.is_called and not main.is_called)


def _is_soon_after(shock: Shock, main: Shock, *, are_reported_together: bool) -> bool:
    if not (shock.ordinal and main.ordinal):
        return shock.is_called and are_reported_together and not shock.day
    if shock.day == main.day:
        return shock.is_called or bool(shock.time and main.time and shock.time > main.time)
    return main.day < shock.day <= main.until


def _is_near(shock: Shock, main: Shock, *, are_reported_together: bool) -> bool:
    """The centre of a large region says little. It may be near enough only if an article joins the two."""
    if shock.position is None or main.position is None:
        return shock.is_called and are_reported_together
    distance, doubt = shock.position.distance(main.position), shock.radius_km + main.radius_km
    if are_reported_together:
        return distance - doubt <= main.reach_km * (2 if shock.is_called else 1)
    return max(distance, doubt) <= main.reach_km


def main_shock(shock: Shock, others: Iterable[tuple[Shock, bool]]) -> Shock | None:
    """The largest that a quake may follow. Each other comes with whether an article reports the two."""
    possible = [
        (not main.day, -(main.magnitude or 0), not together, -(main.ordinal or 0), main.group, main)
        for main, together in others
        if _is_smaller(shock, main)
        and _is_soon_after(shock, main, are_reported_together=together)
        and _is_near(shock, main, are_reported_together=together)
    ]
    return min(possible)[-1] if possible else None


def reason_for(shock: Shock, main: Shock) -> str:
    """Why a quake that nobody calls an aftershock is taken for one."""
    days = (shock.ordinal or 0) - (main.ordinal or 0)
    return f"Inferred: magnitude {shock.magnitude:g}, {days} day(s) after one of {main.magnitude:g} nearby."
