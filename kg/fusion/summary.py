"""An event's summary: what its reports say, in a form of bounded size to which they are added in order."""

from typing import Literal, NamedTuple

from pydantic import BaseModel

from extract.domains.schema import Slot
from extract.text.folding import plain
from extract.values import Date, Place, Words
from kg.fusion.figures import Figure, is_stated_in_full
from kg.reports.report import Report, ReportedValue, TypedValue, is_bare
from kg.reports.rules import Rule
from kg.reports.wording import core_name

_CITATIONS = 5
_VALUES = 40
_ORIGINS = 1000
_CONFIDENCES = 3
_PLAIN_SLOT = Slot(accepts=())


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
    """

    wordings: list[Wording] = []
    votes: int = 0
    weight: float = 0
    answers: int = 0
    sources: int = 0
    confidence: float = 0
    citations: list[Citation] = []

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

        return max(self.wordings, key=standing).value

    def add(self, given: ReportedValue, report: Report, *, is_settled: bool) -> None:
        """Count a source. If its own reading `is_settled` by earlier ones, theirs stands."""
        value = given.value
        if not is_settled:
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
        if len(self.citations) < _CITATIONS:
            self.citations.append(Citation.of(given, report))


class Summary(BaseModel):
    """All that fusion needs to know of an event's reports.

    `news` counts the independent sources that are about the event and give it as news, and `confidences`
    holds the best of theirs. `first_day` and `last_day` are the days of such reports. `countries` sums, for
    each, the confidence of the sources that name it. `origins` has the latest, by which copies are known.
    """

    domain: str = ""
    types: dict[str, float] = {}
    reports: int = 0
    articles: int = 0
    sources: int = 0
    news: int = 0
    main: bool = False
    current: bool = False
    confidence: float = 0
    confidences: list[float] = []
    first_published: str | None = None
    last_published: str | None = None
    first_day: str | None = None
    last_day: str | None = None
    last_source: str = ""
    origins: list[str] = []
    countries: dict[str, float] = {}
    supports: dict[str, dict[str, Support]] = {}
    figures: dict[str, Figure] = {}

    def add(self, report: Report, rule: Rule) -> list[str]:
        """Add the next report. Returns the slots whose changing figure it has set."""
        is_copy = report.origin in self.origins
        self._count(report, is_copy=is_copy)
        if not is_copy:
            self._count_countries(report, rule)
        changed = []
        for name, values in report.values.items():
            slot = rule.slots.get(name, _PLAIN_SLOT)
            changes = slot.toll or slot.latest
            if changes and self._takes_figure(name, slot, report, rule, is_copy=is_copy):
                changed.append(name)
            self._support(name, values[:1] if changes else values, report, is_copy=is_copy)
        return changed

    def _count(self, report: Report, *, is_copy: bool) -> None:
        weight = report.confidence * (1 if report.main else 0.1)
        self.domain, self.types[report.type] = (
            report.domain,
            round(self.types.get(report.type, 0) + weight, 3),
        )
        self.reports += 1
        self.articles += report.source != self.last_source
        self.last_source = report.source
        self.main |= report.main
        self.current |= report.current
        self.confidence = max(self.confidence, report.confidence)
        if not is_copy:
            self.sources += 1
            self.origins = [*self.origins[1 - _ORIGINS :], report.origin]
        if report.published:
            self.first_published = min(self.first_published or report.published, report.published)
            self.last_published = max(self.last_published or "", report.published)
        if report.main and report.current:
            if report.day:
                self.first_day = min(self.first_day or report.day, report.day)
                self.last_day = max(self.last_day or "", report.day)
            if not is_copy:
                self.news += 1
                self.confidences = sorted([*self.confidences, report.confidence])[-_CONFIDENCES:]

    def _earlier_reading(self, slot: str, place: Place, report: Report) -> tuple[str, Place] | None:
        """The place that earlier sources meant by a name that this report leaves bare, with its key."""
        if not is_bare(place, report.values_of(slot, Place)):
            return None
        wording = plain(place.text)
        for key, support in self.supports.get(slot, {}).items():
            known = support.wordings[0].value
            if (
                isinstance(known, Place)
                and known.position
                and wording in (plain(known.text), plain(known.label))
            ):
                return None if key == place.key else (key, known)
        return None

    def _count_countries(self, report: Report, rule: Rule) -> None:
        named: dict[str, float] = {}
        for slot in rule.slots_of(Place)[:1]:
            for given in report.values.get(slot, ()):
                if isinstance(place := given.value, Place) and not given.is_alternative:
                    _, place = self._earlier_reading(slot, place, report) or ("", place)
                    if place.country:
                        # Each further place in a country makes it surer, and the first named leads.
                        sure = given.confidence * (
                            0.6 if is_bare(place, report.values_of(slot, Place)) else 1
                        )
                        named[place.country] = 1 - (1 - named.get(place.country, 0)) * (1 - sure)
        for rank, (country, sure) in enumerate(named.items()):
            weight = sure * (1 if report.main else 0.3) * (0.8 if rank else 1)
            self.countries[country] = round(self.countries.get(country, 0) + weight, 3)

    def _takes_figure(self, name: str, slot: Slot, report: Report, rule: Rule, *, is_copy: bool) -> bool:
        given = report.values[name][0]
        if not is_stated_in_full(given):
            return False
        if self.current and not (report.main and report.current):
            # A report that only recalls the event must say exactly which it means.
            dates = [date for date_slot in rule.slots_of(Date) for date in report.values_of(date_slot, Date)]
            if not any(date.precision in ("day", "month") for date in dates) and name in self.figures:
                return False
            if not (report.current or any(date.is_known for date in dates)):
                return False
        figure = self.figures.setdefault(name, Figure())
        return (figure.take_toll if slot.toll else figure.take_latest)(given, report, is_copy=is_copy)

    def _support(
        self, slot: str, values: tuple[ReportedValue, ...], report: Report, *, is_copy: bool
    ) -> None:
        supports, seen = self.supports.setdefault(slot, {}), set()
        for given in values[:_VALUES]:
            value = given.value
            earlier = self._earlier_reading(slot, value, report) if isinstance(value, Place) else None
            key = earlier[0] if earlier else value.key
            if isinstance(value, Words) and value.name and slot not in self.figures:
                key = plain(core_name(value.text))
            if key not in seen and not (is_copy and key in supports):
                supports.setdefault(key, Support()).add(given, report, is_settled=earlier is not None)
            seen.add(key)
        standing = self.figures[slot].key if slot in self.figures else None
        while len(supports) > _VALUES:
            older = [key for key in list(supports)[: _VALUES // 2] if key != standing]
            del supports[min(older, key=lambda key: supports[key].sources)]
