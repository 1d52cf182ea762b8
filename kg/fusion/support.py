"""One value of an event's slot, with the sources behind it."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from kg.reports.report import Report, ReportedValue, TypedValue

CORRECTED = 10
"""The least `rank` of a value that an analyst has set."""
_CITATIONS = 5


class Citation(NamedTuple):
    """Where a source gives a value."""

    source: str
    field: Literal["text", "title"]
    start: int
    end: int
    confidence: float

    @staticmethod
    def of(given: ReportedValue, report: Report) -> "Citation":
        return Citation(report.source, given.field, given.start, given.end, given.confidence)


class Wording(BaseModel):
    """One way in which sources give a value, such as with a qualifier or without."""

    value: TypedValue
    sources: int = 0


class Support(BaseModel):
    """One value of a slot, and the sources behind it. Copies count once.

    `votes` counts the sources that are about the event and give this as their answer, and `weight` sums their
    confidence. `answers` adds those that only mention the event, and `sources` also their alternatives.
    `rank` is the authority of its best source, and `time` is when an analyst set it.
    """

    wordings: list[Wording] = []
    votes: int = 0
    weight: float = 0
    answers: int = 0
    sources: int = 0
    confidence: float = 0
    citations: list[Citation] = []
    rank: int = 0
    time: str | None = None

    @property
    def value(self) -> TypedValue:
        """The usual wording. Of two as usual, one without a qualifier leads, and then the more detailed."""

        def standing(wording: Wording) -> tuple[object, ...]:
            details = wording.value.details
            return (
                "status" not in details or details["status"] == "revised",
                wording.sources,
                "qualifier" not in details,
                len(details),
            )

        return (self.wordings[0] if len(self.wordings) == 1 else max(self.wordings, key=standing)).value

    def add(self, given: ReportedValue, report: Report, *, is_settled: bool, rank: int) -> None:
        """Count a source. If its own reading `is_settled` by earlier ones, theirs stands."""
        value, leads = given.value, rank > self.rank
        if leads:
            self.wordings, self.rank, self.time = [], rank, report.time
        if leads or not (is_settled or rank < self.rank):
            same = (
                w for w in self.wordings if (w.value.label, w.value.details) == (value.label, value.details)
            )
            wording = next(same, None) or Wording(value=value)
            if not wording.sources and len(self.wordings) < _CITATIONS:
                self.wordings.append(wording)
            wording.sources += 1
        is_vote = report.main and not given.is_alternative
        self.votes += is_vote
        self.weight = round(self.weight + is_vote * given.confidence, 3)
        self.answers += not given.is_alternative
        self.sources += 1
        self.confidence = max(self.confidence, given.confidence)
        citation = Citation.of(given, report)
        self.citations = ([citation, *self.citations] if leads else [*self.citations, citation])[:_CITATIONS]
