"""A report as the linker sees it, and an event as it stands after some of its reports."""

from dataclasses import dataclass, replace
from datetime import date
from functools import cached_property, lru_cache

from pydantic import TypeAdapter

from kg.linking.facts import Counted, Facts, combined, counted, facts_of
from kg.reports.report import Report, moment_of
from kg.reports.rules import Rule

_HALF_LIFE_DAYS = 3
_MOST_WORDS = 48
_MOST_OTHERS = 8


@dataclass(frozen=True)
class Candidate:
    """A report of a recent event, ready to be compared with the open events."""

    report: Report
    rule: Rule
    facts: Facts
    split: str | None

    @classmethod
    def of(cls, report: Report, rule: Rule, split: Report | None = None) -> "Candidate":
        """`split` is the correction that took the report out of its event, if any."""
        return cls(report, rule, facts_of(report, rule), split.order if split else None)

    @cached_property
    def moment(self) -> float:
        return moment_of(self.report.order)

    @cached_property
    def day(self) -> int:
        return date.fromisoformat(self.report.day or "").toordinal()

    @cached_property
    def words(self) -> frozenset[str]:
        return frozenset(self.report.words) - self.rule.common_words

    @cached_property
    def topics(self) -> frozenset[str]:
        return frozenset(self.report.topics) - self.rule.common_words

    @cached_property
    def toll(self) -> float | None:
        given = self.report.values.get(self.rule.toll or "", ())
        return given[0].value.number if given else None

    @property
    def article(self) -> str:
        """What the reports of one reading of one article share."""
        return f"{self.report.source[:16]} {self.report.domain}"


@dataclass(frozen=True)
class EventState:
    """What the linker remembers of an event. Its size has a bound, however many reports the event has.

    `part` is the order of its first report. `reports` counts those that are about it, and `activity` is the
    same with each one fading over a few days. It is `another` if its first report called it a further one,
    and has `onset` if that gave it as just begun. `split` is the order of the correction that split it off.
    """

    part: str
    facts: Facts
    first_day: int
    last: float
    last_article: str
    reports: int = 0
    activity: float = 0
    toll: float | None = None
    another: bool = False
    onset: bool = False
    split: str | None = None
    words: Counted[str] = ()
    origins: Counted[str] = ()
    topics: Counted[str] = ()
    hints: Counted[str] = ()

    @classmethod
    def opened_by(cls, first: Candidate) -> "EventState":
        empty = cls(
            first.report.order,
            Facts(),
            first.day,
            first.moment,
            first.article,
            another="another" in first.report.cues,
            onset=not {"another", "onset"}.isdisjoint(first.report.cues),
            split=first.split,
        )
        return empty._with(first, first.facts)

    def _with(self, new: Candidate, facts: Facts) -> "EventState":
        report = new.report
        tolls = [toll for toll in (self.toll, new.toll) if toll is not None]
        return replace(
            self,
            facts=self.facts.with_later(facts),
            last=new.moment,
            last_article=new.article,
            reports=self.reports + report.main,
            activity=round(self.activity_at(new.moment) + report.main, 3),
            toll=max(tolls, default=None),
            words=combined(
                self.words, counted(word for word in report.words if word in new.words), _MOST_WORDS
            ),
            topics=combined(
                self.topics, counted(word for word in report.topics if word in new.topics), _MOST_WORDS
            ),
            hints=combined(self.hints, counted(report.hints), _MOST_OTHERS),
            origins=combined(self.origins, counted([report.origin]), _MOST_OTHERS),
        )

    def joined_by(self, new: Candidate) -> "EventState":
        """The event after one more report. A passing mention adds nothing to what its own reports say."""
        if self.reports and not new.report.main:
            return replace(self, last_article=new.article)
        return self._with(new, new.facts.settled_by(self.facts))

    def activity_at(self, moment: float) -> float:
        return float(self.activity * 0.5 ** ((moment - self.last) / _HALF_LIFE_DAYS))

    @cached_property
    def began(self) -> int:
        """The day on which the event began, as far as its reports tell."""
        stated = self.facts.date
        return min(stated.last, self.first_day + 1) if stated and stated.is_exact else self.first_day

    @cached_property
    def known_words(self) -> frozenset[str]:
        """The rare words of its reports' openings, and those of its names."""
        names = self.facts.site_names | self.facts.proper_names
        return frozenset(word for word, _ in self.words) | names

    @cached_property
    def known_topics(self) -> frozenset[str]:
        return frozenset(topic for topic, _ in self.topics)

    @cached_property
    def hinted_countries(self) -> frozenset[str]:
        """The countries of its places, and those that its reports' openings suggest."""
        return self.facts.country_codes.union(code for code, _ in self.hints)

    def as_json(self) -> str:
        return _STATE.dump_json(self, exclude_defaults=True).decode()


_STATE = TypeAdapter(EventState)


@lru_cache(maxsize=4096)  # every pass reads the states of all open events, and few have changed
def state_from_json(stored: str) -> EventState:
    return _STATE.validate_json(stored)
