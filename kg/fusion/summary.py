"""An event's summary: what its reports say, in a form to which a report is added without reading the others.

Every step is a union, a minimum or a maximum, so neither order nor repetition changes the result.
"""

import json
from typing import NamedTuple

from pydantic import BaseModel

from kg.reports.report import Report, ReportedValue, SlotRule, TypedValue

UNDATED = "~"
"""Stands for a missing time, and sorts after every other."""
_CITATIONS = 5


class Citation(NamedTuple):
    """Where and when a source gives a value."""

    time: str
    source: str
    start: int
    end: int
    confidence: float


class Support(BaseModel):
    """One value of a slot, and the sources behind it. They are known by origin, so that copies count once.

    A vote is a report's own answer, with the time that it was first given. A mention is a rival inside an
    article, or a changing figure of an event that is only vaguely recalled. `value` is the most detailed
    wording, and `value_confidence` the confidence in that one.
    """

    value: TypedValue
    value_confidence: float
    confidence: float
    votes: dict[str, str] = {}
    mentions: dict[str, bool] = {}
    citations: dict[str, Citation] = {}

    @property
    def sources(self) -> int:
        return len(self.votes.keys() | self.mentions.keys())

    @property
    def last_given(self) -> str:
        return max((time for time in self.votes.values() if time != UNDATED), default="")

    def add(self, given: ReportedValue, report: Report, *, is_vote: bool) -> None:
        self.value, self.value_confidence = max(
            (self.value, self.value_confidence),
            (given.value, given.confidence),
            key=lambda w: (len(w[0].details), w[1], json.dumps([w[0].value, w[0].details, w[0].text])),
        )
        self.confidence = max(self.confidence, given.confidence)
        origin, time = report.origin, report.time or UNDATED
        if is_vote:
            self.votes[origin] = min(self.votes.get(origin, time), time)
        else:
            self.mentions[origin] = True
        citation = Citation(time, report.source, given.start, given.end, given.confidence)
        self.citations[origin] = min(self.citations.get(origin, citation), citation)
        if len(self.citations) > _CITATIONS:
            del self.citations[max(self.citations, key=self.citations.__getitem__)]


class Summary(BaseModel):
    """All that fusion needs to know of an event's reports. `published` holds the first and the last time."""

    domain: str
    type: str
    declared: list[tuple[str, SlotRule]] = []
    main: bool = False
    current: bool = False
    confidence: float = 0
    published: list[str] = []
    first_day: str = UNDATED
    articles: dict[str, bool] = {}
    origins: dict[str, bool] = {}
    values: dict[str, dict[str, Support]] = {}

    @property
    def slots(self) -> dict[str, SlotRule]:
        """The declared slots in their order, then any attributes."""
        declared = dict(self.declared)
        return declared | {name: SlotRule() for name in sorted(self.values) if name not in declared}

    def add(self, report: Report) -> None:
        profile = report.profile
        if (declared := list(report.slots.items())) != self.declared:
            self.declared = max(self.declared, declared, key=lambda slots: (len(slots), repr(slots)))
        self.main |= profile.lead
        self.current |= report.current
        self.confidence = max(self.confidence, report.confidence)
        if report.published:
            every = [*self.published, report.published]
            self.published = [min(every), max(every)]
            if profile.lead:
                self.first_day = min(self.first_day, report.published[:10])
        self.articles[report.source[:12]] = True
        self.origins[report.origin] = True
        is_exact = bool(profile.when and profile.when.stated) and all(
            number.value is not None for number in profile.numbers.values()
        )
        for slot, values in report.values.items():
            changes = report.slots.get(slot, SlotRule()).latest
            for given in values:
                if changes and given.is_alternative:
                    continue
                supports = self.values.setdefault(slot, {})
                if (key := given.value.key) not in supports:
                    supports[key] = Support(
                        value=given.value, value_confidence=given.confidence, confidence=given.confidence
                    )
                is_vote = not given.is_alternative and (profile.lead or is_exact or not changes)
                supports[key].add(given, report, is_vote=is_vote)
