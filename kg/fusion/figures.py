"""Figures that change over time: tolls, and the slots that take the latest figure."""

from pydantic import BaseModel

from extract.values import Count
from kg.reports.report import Report, ReportedValue

_REMEMBERED = 32
# Two figures agree if the lower is this share of the higher.
_AGREEING = 0.8
# A figure below this share of the toll is more likely a part of it than a correction.
_FRACTION = 0.25
_ROUNDING = 0.03


def is_stated_in_full(given: ReportedValue) -> bool:
    """Whether a figure is neither partial, feared, denied nor superseded."""
    return not isinstance(given.value, Count) or given.value.is_total


def is_later(time: str | None, earlier: str | None) -> bool:
    """A source that gives only its day cannot be ordered within that day."""
    if time is None or earlier is None:
        return False
    length = min(len(time), len(earlier))
    return time[:length] > earlier[:length]


class Figure(BaseModel):
    """The standing figure of a slot, as reports are taken in order.

    `key` is the figure's among the slot's values, and `time` is when it was set. `earlier` holds the numbers
    that stood before it, `revisions` those that a text gave as revised, and
    `against` the lower figures that independent sources have given since.
    While it `is_corrected`, `against` holds the later figures that would replace the analyst's.
    """

    key: str | None = None
    number: float | None = None
    is_exact: bool = False
    is_corrected: bool = False
    time: str | None = None
    sources: int = 0
    earlier: list[float] = []
    revisions: list[float] = []
    against: list[tuple[float, bool]] = []

    def _set(self, given: ReportedValue, report: Report) -> bool:
        if self.number is not None:
            self.earlier = [*self.earlier[1 - _REMEMBERED :], self.number]
        value = given.value
        self.key, self.number, self.is_exact = value.key, value.number, value.is_known
        self.time, self.sources, self.against = report.time, 1, []
        self.is_corrected = report.correction is not None
        return True

    def take(self, given: ReportedValue, report: Report, *, is_toll: bool, is_copy: bool) -> bool:
        """Take the next report's figure into account. Returns whether the standing one has changed."""
        if report.correction:
            return self._set(given, report)
        if self.is_corrected:
            return not is_copy and self._outgrows_correction(given, report, is_toll=is_toll)
        return (self._take_toll if is_toll else self._take_latest)(given, report, is_copy=is_copy)

    def is_against_correction(self, given: ReportedValue, report: Report, *, is_toll: bool) -> bool:
        """Whether later news gives another figure than the analyst: for a toll, a higher or a revised one."""
        value = given.value
        if not (self.is_corrected and is_later(report.time, self.time)) or value.key == self.key:
            return False
        is_revised = isinstance(value, Count) and value.status == "revised"
        return not is_toll or is_revised or (value.is_known and (value.number or 0) > (self.number or 0))

    def _outgrows_correction(self, given: ReportedValue, report: Report, *, is_toll: bool) -> bool:
        """A corrected figure gives way to the second later source with a new one, so that a toll can grow."""
        if given.value.number in self.earlier or not self.is_against_correction(
            given, report, is_toll=is_toll
        ):
            return False
        self.against = [*self.against, (given.value.number or 0, False)]
        return len(self.against) > 1 and self._set(given, report)

    def _take_latest(self, given: ReportedValue, report: Report, *, is_copy: bool) -> bool:
        """Take the figure that was published last, or the highest of those that cannot be ordered."""
        value = given.value
        if self.key is None or (value.is_known and not self.is_exact):
            return self._set(given, report)
        if value.key == self.key:
            self.time = self.time if is_copy else report.time or self.time
            return False
        if (self.is_exact and not value.is_known) or (is_copy and value.number in (None, *self.earlier)):
            return False
        is_unordered = report.time is not None or self.time is None
        is_higher = (value.number or 0) > (self.number or 0)
        return (is_later(report.time, self.time) or (is_unordered and is_higher)) and self._set(given, report)

    def _take_toll(self, given: ReportedValue, report: Report, *, is_copy: bool) -> bool:
        """Let a toll rise. It falls only if the text revises it, or later independent sources agree."""
        value, number = given.value, given.value.number
        if self.key is None or self.number is None:
            return value.key != self.key and self._set(given, report)
        if number is None:
            return False
        if value.key == self.key:
            self.sources, self.against = self.sources + (not is_copy), self.against if is_copy else []
            return False
        if not (value.is_known and self.is_exact):
            return self._replaces_vaguely(given) and self._set(given, report)
        if (
            isinstance(value, Count)
            and value.status == "revised"
            and not (is_copy or number in self.revisions)
        ):
            self.revisions = [*self.revisions[1 - _REMEMBERED :], number]
            return self._set(given, report)
        if number > self.number:
            # A higher figure that stood before has been corrected, also if it comes back rounded.
            corrected = (old for old in self.earlier if old > (self.number or 0))
            return all(abs(number - old) > _ROUNDING * old for old in corrected) and self._set(given, report)
        return not is_copy and self._is_outvoted(number, given, report) and self._set(given, report)

    def _replaces_vaguely(self, given: ReportedValue) -> bool:
        """Whether a figure replaces the toll, where one of the two is as vague as "hundreds"."""
        ours, theirs = self.number or 0, given.value.number or 0
        if given.value.is_known:
            return given.scope != "group" or theirs >= ours
        return theirs > ours and (not self.is_exact or ours == 0)

    def _is_outvoted(self, number: float, given: ReportedValue, report: Report) -> bool:
        toll = self.number or 0
        if number in self.earlier or given.scope == "group" or not is_later(report.time, self.time):
            return False
        # "At least 100" does not contradict 120, nor is a figure news that the toll passed on its way up.
        is_bound = given.value.details.get("qualifier") and number >= _AGREEING * toll
        if is_bound or not number or any(number < passed < toll for passed in self.earlier):
            return False
        is_whole = given.scope == "all"
        agreeing = [
            whole for other, whole in self.against if min(number, other) >= _AGREEING * max(number, other)
        ]
        self.against = [*self.against[-_REMEMBERED:], (number, is_whole)]
        if number < _FRACTION * toll and self.sources > 1 and not (is_whole and any(agreeing)):
            return False
        return len(agreeing) >= min(self.sources, 2)
