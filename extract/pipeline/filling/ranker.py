"""Filling by a learned ranker: every candidate gets the probability that it is right."""

import math
from collections import defaultdict
from collections.abc import Sequence

from pydantic import BaseModel

from extract.pipeline.classifiers import Floats, LinearModel, StackedClassifier
from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.features.roles import RoleInstances
from extract.pipeline.filling.roles import possible_roles
from extract.pipeline.filling.strategy import distinct_values
from extract.pipeline.records.events import Candidate, Choice, Choices, Proposal, Role
from extract.pipeline.records.segments import SegmentProbabilities
from extract.pipeline.records.tagged import TaggedArticle

_FLOOR = 0.02
_REASONS = 4


def ranked(roles: Sequence[Role], chances: Floats) -> list[Candidate]:
    """The roles that have any chance, as candidates, best first."""
    pairs = zip(roles, chances.tolist(), strict=True)
    scored = (Candidate(role.event, role.slot, role.mention, p) for role, p in pairs if p >= _FLOOR)
    return sorted(scored, key=lambda candidate: -candidate.score)


class Ranker(BaseModel, frozen=True):
    """The strategy that learns which candidates are right.

    `reach` is how many sentences from a trigger a local event's fillers may stand. `exclusive` says that a
    mention serves one event only, as in the corpus. `nested_slots` gives, for a slot, those whose fillers
    often overlap its own in the corpus, as a drug stands inside a treatment.
    """

    classifier: StackedClassifier
    reach: int
    exclusive: bool
    nested_slots: dict[str, tuple[str, ...]] = {}

    def score(
        self, article: ArticleFeatures, segments: Sequence[SegmentProbabilities], events: Sequence[Proposal]
    ) -> list[Candidate]:
        roles = list(possible_roles(article.tagged, events, self.reach))
        return ranked(roles, self.classifier.probabilities(RoleInstances(article, segments, events, roles)))

    def select(self, tagged: TaggedArticle, candidates: Sequence[Candidate]) -> Choices:
        """The slots are chosen together: each stretch of text goes to the role that it fits best."""
        owners: dict[tuple[Proposal | None, int], list[Candidate]] = defaultdict(list)
        kept = []
        for candidate in candidates:
            scope = None if self.exclusive else candidate.event
            tokens = [(scope, token) for token in range(candidate.mention.first, candidate.mention.last)]
            if all(self._may_overlap(owner, candidate) for token in tokens for owner in owners[token]):
                kept.append(candidate)
                for token in tokens:
                    owners[token].append(candidate)
        choices: Choices = {}
        for (event, slot), values in distinct_values(tagged, kept).items():
            chances = [mentions[0].score for mentions in values]
            allowed = chances if tagged.domain.slots[slot].several else chances[:1]
            taken = sum(chance >= self.classifier.threshold for chance in allowed)
            # Rivals share the chance, so the best also serves if it is likelier than that there is none.
            if not taken and chances[0] > math.prod(1 - chance for chance in chances):
                taken = 1
            choices.setdefault(event, {})[slot] = Choice(values, taken)
        return choices

    def _may_overlap(self, one: Candidate, other: Candidate) -> bool:
        """Whether both can be right: they are nested mentions, or one mention in two slots of an event."""
        if other.slot not in self.nested_slots.get(one.slot, ()):
            return False
        if one.mention is other.mention:
            return one.event is other.event
        return one.mention.tier != other.mention.tier

    def reasons(
        self,
        article: ArticleFeatures,
        segments: Sequence[SegmentProbabilities],
        events: Sequence[Proposal],
        winners: Sequence[Candidate],
    ) -> list[list[str]]:
        instances = RoleInstances(article, segments, events, winners)
        found = []
        for winner, name, features in zip(
            winners, instances.questions[-1], instances.word_features(), strict=True
        ):
            weights = self.classifier.word_models.get(name, LinearModel()).weights
            strongest = sorted((f for f in features if weights.get(f, 0) > 0), key=lambda f: -weights[f])
            found.append([f"tagged with probability {winner.mention.probability:.2f}", *strongest[:_REASONS]])
        return found

    def unknown_measures(self, article: ArticleFeatures) -> list[str]:
        """The measures that the classifier learned from, and that this version does not compute."""
        return self.classifier.unknown_measures(RoleInstances(article, [], [], []))
