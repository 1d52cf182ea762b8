"""Filling from the entity graph, as in Jean-Louis et al. (2011), section 5."""

from collections import Counter
from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

import numpy as np
from pydantic import BaseModel

from extract.pipeline.analysis import Analysis
from extract.pipeline.filling.candidates import Candidate, Choice, Choices, distinct_values
from extract.pipeline.filling.pairs import PairClassifier, pairs_in
from extract.pipeline.proposing.proposer import Proposal
from extract.pipeline.segmenting import Shares
from extract.pipeline.tagging.mentions import Mention

Rule = Literal["heuristic", "confidence", "pagerank", "weighted-pagerank", "vote"]

_EVENT = "event"
_DAMPING = 0.85


@dataclass(frozen=True)
class EntityGraph:
    """The mentions of one event's segment, in the order of the text, each mapped to its merged node."""

    nodes: dict[Mention, Hashable]
    edges: dict[tuple[Hashable, Hashable], float]  # both directions

    def pagerank(self, weighted: bool) -> dict[Hashable, float]:
        linked = {node: at for at, node in enumerate(dict.fromkeys(node for node, _ in self.edges))}
        if not linked:
            return {}
        sources, targets = np.array([[linked[a], linked[b]] for a, b in self.edges]).T
        weights = np.array(list(self.edges.values())) if weighted else np.ones(len(self.edges))
        shares = weights / np.bincount(sources, weights)[sources]
        ranks = np.ones(len(linked))
        for _ in range(60):
            ranks = 1 - _DAMPING + _DAMPING * np.bincount(targets, ranks[sources] * shares)
        return dict(zip(linked, ranks.round(9).tolist(), strict=True))

    @cached_property
    def merits(self) -> dict[Rule, dict[Hashable, float]]:
        return {
            "heuristic": {},
            "confidence": {node: weight for (source, node), weight in self.edges.items() if source == _EVENT},
            "pagerank": self.pagerank(weighted=False),
            "weighted-pagerank": self.pagerank(weighted=True),
        }

    def rank(self, mentions: Sequence[Mention], rule: Rule) -> list[Mention]:
        """Best first. Sorting is stable, so every rule falls back on the first mention, as Heuristic does."""
        merit: dict[Hashable, float]
        if rule == "vote":
            voters: tuple[Rule, ...] = ("heuristic", "confidence", "pagerank")
            merit = dict(Counter(self.nodes[m] for voter in voters for m in self.rank(mentions, voter)[:1]))
        else:
            merit = self.merits[rule]
        return sorted(mentions, key=lambda mention: -merit.get(self.nodes[mention], 0))


def entity_graph(
    analysis: Analysis, segments: Sequence[Shares], event: Proposal, pairs: PairClassifier
) -> EntityGraph:
    """Over the main segment or, for another event, the sentences of its triggers."""
    if event.is_local:
        sentences = sorted(set(map(analysis.sentence, event.triggers)))
    else:
        sentences = [index for index, shares in enumerate(segments) if shares.label == "main"]
    dates, places = analysis.domain.types_read_as("date"), analysis.domain.types_read_as("place")

    def node(mention: Mention) -> Hashable:
        if mention.is_trigger:
            return _EVENT if mention in event.triggers or not event.is_local else mention
        if mention.type in dates or mention.type in places:
            return mention.type, analysis.identity(mention, "date" if mention.type in dates else "text")
        return mention

    nodes = {mention: node(mention) for index in sentences for mention in analysis.likely_by_sentence[index]}
    edges: dict[tuple[Hashable, Hashable], float] = {}
    for index in sentences:
        for first, second in pairs_in(analysis, index):
            a, b = nodes[first], nodes[second]
            if a != b and (confidence := pairs.confidence(analysis, first, second)) >= 0.5:
                edges[a, b] = edges[b, a] = max(confidence, edges.get((a, b), 0))
    return EntityGraph(nodes, edges)


class GraphStrategy(BaseModel, frozen=True):
    """One rule a slot. With the rules that did best in training, this is the paper's Hybrid."""

    pairs: PairClassifier
    rules: dict[str, Rule]

    def always(self, rule: Rule) -> "GraphStrategy":
        return GraphStrategy(pairs=self.pairs, rules=dict.fromkeys(self.rules, rule))

    def score(
        self, analysis: Analysis, segments: Sequence[Shares], events: Sequence[Proposal]
    ) -> list[Candidate]:
        """A score is the tagger's probability times the weight of the edge to the event, or a half."""
        candidates = []
        for event in events:
            graph = entity_graph(analysis, segments, event, self.pairs)
            for slot in analysis.domain.events[event.type].slots:
                accepts = analysis.domain.slots[slot].accepts
                mentions = [m for m in graph.nodes if m.type in accepts and not m.is_trigger]
                for mention in graph.rank(mentions, self.rules[slot]):
                    link = graph.edges.get((_EVENT, graph.nodes[mention]), 0.5)
                    candidates.append(Candidate(event, slot, mention, link * mention.probability))
        return candidates

    def select(self, analysis: Analysis, candidates: Sequence[Candidate]) -> Choices:
        """The paper gives each slot one value, whenever it has a candidate."""
        choices: Choices = {}
        for (event, slot), values in distinct_values(analysis, candidates).items():
            choices.setdefault(event, {})[slot] = Choice(values, 1)
        return choices

    def reasons(
        self,
        analysis: Analysis,
        segments: Sequence[Shares],
        events: Sequence[Proposal],
        winners: Sequence[Candidate],
    ) -> list[list[str]]:
        return [[f"first by the {self.rules[winner.slot]} rule"] for winner in winners]
