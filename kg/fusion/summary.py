"""An event's summary: what its reports say, in a form of bounded size to which they are added in order."""

from pydantic import BaseModel

from extract.domains.schema import Slot
from extract.text.folding import plain
from extract.values import Date, Place, Words
from kg.fusion.figures import Figure, is_later, is_stated_in_full
from kg.fusion.support import CORRECTED, Support
from kg.reports.authorities import Instruction, Official
from kg.reports.report import Report, ReportedValue, is_bare
from kg.reports.rules import Rule
from kg.reports.wording import core_name

_VALUES = 40
_ORIGINS = 1000
_CONFIDENCES = 3
_SURE_FIGURE = 0.7
# A catalogue's value comes before the news in these slots, and in all of an event that is sudden.
_OFFICIAL_SLOTS = ("alert",)
_PLAIN_SLOT = Slot(accepts=())


class Statement(BaseModel):
    """A source that is no article, with the text that stands for it."""

    text: str
    time: str | None = None
    current: bool = False
    official: Official | None = None
    correction: Instruction | None = None


class Summary(BaseModel):
    """All that fusion needs to know of an event's reports.

    `news` counts the independent sources that are about the event and give it as news, and `confidences`
    holds the best of theirs. `first_day` and `last_day` are the days of such reports. `countries` sums, for
    each, the confidence of the sources that name it. `origins` has the latest, by which copies are known.
    `disputed` has, for each corrected slot, the key of the value that later news gives against it.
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
    statements: dict[str, Statement] = {}
    disputed: dict[str, str] = {}

    @property
    def records(self) -> list[Official]:
        """The catalogues' records, the leading one first."""
        return sorted(
            (one.official for one in self.statements.values() if one.official), key=lambda r: -r.rank
        )

    @property
    def corrections(self) -> list[Instruction]:
        return [one.correction for _, one in sorted(self.statements.items()) if one.correction]

    def add(self, report: Report, rule: Rule) -> list[str]:
        """Add the next report. Returns the slots whose changing figure it has set."""
        is_copy = report.origin in self.origins
        self.reports += 1
        if report.statement is None:
            self._count(report, is_copy=is_copy)
        else:
            self._count_statement(report, report.statement)
        if not is_copy:
            self._count_countries(report, rule)
        changed = []
        for name, values in report.values.items():
            slot, rank = rule.slots.get(name, _PLAIN_SLOT), self._rank(name, report, rule)
            changes = slot.toll or slot.latest
            if not (is_copy or slot.several) and self._disputes(name, slot, report):
                self.disputed[name] = values[0].value.key
            if changes and self._takes_figure(name, slot, report, rule, is_copy=is_copy):
                changed.append(name)
            if report.correction or name in changed:
                self.disputed.pop(name, None)
            self._support(name, values[:1] if changes else values, report, is_copy=is_copy, rank=rank)
        return changed

    def _rank(self, slot: str, report: Report, rule: Rule) -> int:
        """A correction comes first, the last one leading, and then a catalogue for what it measures."""
        if report.correction:
            return CORRECTED + len(self.statements)
        is_measured = slot in _OFFICIAL_SLOTS or (rule.is_sudden and slot not in rule.slots_of(Place))
        return report.official.rank if report.official and is_measured else 0

    def _disputes(self, name: str, slot: Slot, report: Report) -> bool:
        given = report.values[name][0]
        if not (self.statements and report.main and is_stated_in_full(given)):
            return False
        if name in self.figures:
            return self.figures[name].is_against_correction(given, report, is_toll=slot.toll)
        best = max(self.supports.get(name, {}).values(), key=lambda one: one.rank, default=Support())
        return (
            best.rank >= CORRECTED
            and is_later(report.time, best.time)
            and not given.value.agrees_with(best.value)
        )

    def _count_statement(self, report: Report, text: str) -> None:
        self.statements[report.source] = Statement(
            text=text,
            time=report.time,
            current=report.current,
            official=report.official,
            correction=report.correction,
        )
        if report.official:
            self.domain = self.domain or report.domain
            self.types[report.type] = self.types.get(report.type, 0) + 1
            self.sources += 1

    def _count(self, report: Report, *, is_copy: bool) -> None:
        weight = report.confidence * (1 if report.main else 0.1)
        self.domain = report.domain
        self.types[report.type] = round(self.types.get(report.type, 0) + weight, 3)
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
        if report.statement or not is_bare(place, report.values_of(slot, Place)):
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

    def _needs_second_source(self, name: str, given: ReportedValue) -> bool:
        """Where many report, an unsure figure that far exceeds the toll may be another event's."""
        if self.sources <= 2 or given.confidence >= _SURE_FIGURE or given.scope == "all":
            return False
        standing = self.figures.get(name, Figure()).number or 0
        return (given.value.number or 0) > 3 * standing and given.value.key not in self.supports.get(name, {})

    def _takes_figure(self, name: str, slot: Slot, report: Report, rule: Rule, *, is_copy: bool) -> bool:
        given = report.values[name][0]
        if not is_stated_in_full(given):
            return False
        if self.current and not (report.statement or (report.main and report.current)):
            # A report that only recalls the event must say exactly which it means.
            dates = [date for date_slot in rule.slots_of(Date) for date in report.values_of(date_slot, Date)]
            if not any(date.precision in ("day", "month") for date in dates) and name in self.figures:
                return False
            if not (report.current or any(date.is_known for date in dates)):
                return False
        if slot.toll and self._needs_second_source(name, given):
            return False
        figure = self.figures.setdefault(name, Figure())
        return figure.take(given, report, is_toll=slot.toll, is_copy=is_copy)

    def _support(
        self, slot: str, values: tuple[ReportedValue, ...], report: Report, *, is_copy: bool, rank: int
    ) -> None:
        supports, seen = self.supports.setdefault(slot, {}), set()
        for given in values[:_VALUES]:
            value = given.value
            earlier = self._earlier_reading(slot, value, report) if isinstance(value, Place) else None
            key = earlier[0] if earlier else value.key
            if isinstance(value, Words) and value.name and slot not in self.figures:
                key = plain(core_name(value.text))
            if key not in seen and not (is_copy and key in supports):
                supports.setdefault(key, Support()).add(
                    given, report, is_settled=earlier is not None, rank=rank
                )
            seen.add(key)
        standing = self.figures[slot].key if slot in self.figures else None
        while len(supports) > _VALUES:
            older = [
                key for key in list(supports)[: _VALUES // 2] if key != standing and not supports[key].rank
            ]
            del supports[
                min(older or supports.keys() - {standing or ""}, key=lambda key: supports[key].sources)
            ]
