"""Filling by a learned ranker: every candidate gets the probability that it is right."""

import math
from collections.abc import Sequence

from pydantic import BaseModel

from extract.pipeline.analysis import Analysis
from extract.pipeline.filling.candidates import Candidate, Choice, Choices, distinct_values
from extract.pipeline.filling.roles import Role, possible_roles, role_cases
from extract.pipeline.learners import Floats, Judge, Linear
from extract.pipeline.proposing.proposer import Proposal
from extract.pipeline.segmenting import Shares

_FLOOR = 0.02
_REASONS = 4


def ranked(roles: Sequence[Role], chances: Floats) -> list[Candidate]:
    pairs = zip(roles, chances.tolist(), strict=True)
    scored = (Candidate(role.event, role.slot, role.mention, p) for role, p in pairs if p >= _FLOOR)
    return sorted(scored, key=lambda candidate: -candidate.score)


class Ranker(BaseModel, frozen=True):
    """`exclusive` says that a mention serves one event only, as in the corpus."""

    judge: Judge
    reach: int
    exclusive: bool

    def score(
        self, analysis: Analysis, segments: Sequence[Shares], events: Sequence[Proposal]
    ) -> list[Candidate]:
        roles = list(possible_roles(analysis, events, self.reach))
        return ranked(roles, self.judge.probabilities(role_cases(analysis, segments, events, roles)))

    def select(self, analysis: Analysis, candidates: Sequence[Candidate]) -> Choices:
        """The slots are chosen together: each stretch of text goes to the role that it fits best."""
        owners: dict[tuple[Proposal | None, int], Candidate] = {}
        kept = []
        for candidate in candidates:
            scope = None if self.exclusive else candidate.event
            tokens = [(scope, token) for token in range(candidate.mention.first, candidate.mention.last)]
            if not any(token in owners for token in tokens):
                owners |= dict.fromkeys(tokens, candidate)
                kept.append(candidate)
        choices: Choices = {}
        for (event, slot), values in distinct_values(analysis, kept).items():
            chances = [mentions[0].score for mentions in values]
            allowed = chances if analysis.domain.slots[slot].several else chances[:1]
            taken = sum(chance >= self.judge.threshold for chance in allowed)
            # Rivals share the chance, so the best also serves if it is likelier than that there is none.
            if not taken and chances[0] > math.prod(1 - chance for chance in chances):
                taken = 1
            choices.setdefault(event, {})[slot] = Choice(values, taken)
        return choices

    def reasons(
        self,
        analysis: Analysis,
        segments: Sequence[Shares],
        events: Sequence[Proposal],
        winners: Sequence[Candidate],
    ) -> list[list[str]]:
        cases = role_cases(analysis, segments, events, [Role(c.event, c.slot, c.mention) for c in winners])
        found = []
        for winner, keys, features in zip(winners, cases.keys, cases.features, strict=True):
            weights = self.judge.readers.get(keys[-1], Linear()).weights
            strongest = sorted((f for f in features if weights.get(f, 0) > 0), key=lambda f: -weights[f])
            found.append([f"tagged with probability {winner.mention.probability:.2f}", *strongest[:_REASONS]])
        return found
