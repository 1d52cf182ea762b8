"""Proposing events: the one that the article reports, and those that its other triggers name."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from pydantic import BaseModel

from extract.pipeline.analysis import Analysis
from extract.pipeline.learners import Floats, Judge, Linear
from extract.pipeline.proposing.articles import article_cases
from extract.pipeline.proposing.triggers import candidate_triggers, coreference_features, trigger_cases
from extract.pipeline.segmenting import Shares
from extract.pipeline.tagging.mentions import Mention


@dataclass(frozen=True, slots=True, eq=False)
class Proposal:
    """An event before its slots are filled. `triggers` are in the text's order, with their confidence."""

    type: str
    main: bool
    confidence: float
    triggers: dict[Mention, float]
    attributes: Mapping[str, str]

    @property
    def is_local(self) -> bool:
        """Its fillers stand near its triggers, not anywhere in the article."""
        return bool(self.triggers) and not self.main


class Proposer(BaseModel, frozen=True):
    """`whole_types` are looked for in the article as a whole: as its one main event where the corpus marks
    one (`has_main`), else because they have no triggers.

    `coreference` is None where no labelled event has two triggers. `distinctive` slots tell apart the events
    of one type that have none.
    """

    triggers: Judge
    articles: Judge
    whole_types: tuple[str, ...]
    has_main: bool
    coreference: Linear | None
    attributes: dict[str, list[str]]
    distinctive: tuple[str, ...] = ()

    def propose(self, analysis: Analysis, segments: Sequence[Shares]) -> list[Proposal]:
        if not segments:
            return []
        triggers = candidate_triggers(analysis)
        chances = self.triggers.probabilities(trigger_cases(analysis, segments, triggers))
        as_main = dict(zip(triggers, chances[::2].tolist(), strict=True))
        reported = self.articles.probabilities(article_cases(analysis, segments, self.whole_types, as_main))
        return self.decide(analysis, triggers, chances, reported)

    def decide(
        self, analysis: Analysis, triggers: Sequence[Mention], chances: Floats, reported: Floats
    ) -> list[Proposal]:
        """`chances` and `reported` answer the trigger cases and the article cases."""
        whole = sorted(zip(reported.tolist(), self.whole_types, strict=True), reverse=True)
        whole = [(chance, name) for chance, name in whole if chance >= self.articles.threshold]
        if not self.has_main:
            events = [Proposal(name, False, chance, {}, {}) for chance, name in whole]
        elif not whole:
            return []
        type_of = analysis.domain.event_of_trigger
        as_main, as_other = (dict(zip(triggers, chances[at::2].tolist(), strict=True)) for at in (0, 1))
        own: dict[Mention, float] = {}
        if self.has_main:
            chance, name = whole[0]
            rivals = {trigger: p for trigger, p in as_main.items() if type_of[trigger.type] == name}
            floor = min(0.5, max(rivals.values(), default=0))
            own = {trigger: p for trigger, p in rivals.items() if p >= floor}
            events = [Proposal(name, True, chance, own, self._attributes(own))]

        groups: list[dict[Mention, float]] = []
        latest: dict[str, dict[Mention, float]] = {}
        for trigger in triggers:
            if trigger in own or as_other[trigger] < self.triggers.threshold:
                continue
            group = latest.get(type_of[trigger.type])
            if group is None or not self._corefer(analysis, next(reversed(group)), trigger):
                groups.append(group := {})
                latest[type_of[trigger.type]] = group
            group[trigger] = as_other[trigger]
        return events + [
            Proposal(
                type_of[next(iter(group)).type], False, max(group.values()), group, self._attributes(group)
            )
            for group in groups
        ]

    def _corefer(self, analysis: Analysis, earlier: Mention, later: Mention) -> bool:
        linear = self.coreference
        return linear is not None and linear.logit(coreference_features(analysis, earlier, later)) > 0

    def _attributes(self, triggers: Mapping[Mention, float]) -> dict[str, str]:
        """The likeliest value of each attribute, unless having none is likelier."""
        found = {}
        for name, values in self.attributes.items() if triggers else ():
            beliefs = {
                v: sum(t.facets.get(f"{name}={v}", 0) for t in triggers) / len(triggers) for v in values
            }
            best = max(values, key=beliefs.__getitem__)
            if beliefs[best] >= 1 - sum(beliefs.values()):
                found[name] = best
        return found
