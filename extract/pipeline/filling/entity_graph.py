"""Filling from the entity graph, as in Jean-Louis et al. (2011), section 5."""

from collections import Counter
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache, partial
from typing import Literal

import numpy as np
from pydantic import BaseModel

from extract.pipeline.features.article import ArticleFeatures
from extract.pipeline.filling.pairs import PairClassifier, pairs_in
from extract.pipeline.filling.strategy import distinct_values
from extract.pipeline.records.events import Candidate, Choice, Choices, Proposal
from extract.pipeline.records.mentions import Mention
from extract.pipeline.records.segments import SegmentProbabilities
from extract.pipeline.records.tagged import TaggedArticle
from extract.values import Date, Words

Rule = Literal["heuristic", "confidence", "pagerank", "weighted-pagerank", "vote"]

_EVENT = "event"
_DAMPING = 0.85
_REMEMBERED_SENTENCES = 16

Link = tuple[Mention, Mention, float]
"""Two mentions of a sentence that belong to one event, and the probability of that."""


@dataclass(frozen=True)
class EntityGraph:
    """The mentions of one event's segment, in the order of the text, each mapped to its merged node."""

    nodes: dict[Mention, Hashable]
    edges: dict[tuple[Hashable, Hashable], float]  # both directions

    def pagerank(self, weighted: bool) -> dict[Hashable, float]:
        """The rank of each node that has an edge."""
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
        """What each node is worth by each rule but the vote."""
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


def _links(tagged: TaggedArticle, pairs: PairClassifier, sentence: int) -> list[Link]:
    scored = ((a, b, pairs.confidence(tagged, a, b)) for a, b in pairs_in(tagged, sentence))
    return [(a, b, confidence) for a, b, confidence in scored if confidence >= 0.5]


def entity_graph(
    tagged: TaggedArticle,
    segments: Sequence[SegmentProbabilities],
    event: Proposal,
    links: Callable[[int], list[Link]],
) -> EntityGraph:
    """An event's graph, over the main segment or, for a local event, the sentences of its triggers.

    `links` gives the linked pairs of a sentence.
    """
    if event.is_local:
        sentences = sorted(set(map(tagged.sentence, event.triggers)))
    else:
        sentences = [index for index, segment in enumerate(segments) if segment.label == "main"]
    dates, places = tagged.domain.date_types, tagged.domain.place_types

    def node(mention: Mention) -> Hashable:
        if mention.is_trigger:
            return _EVENT if mention in event.triggers or not event.is_local else mention
        if mention.type in dates or mention.type in places:
            return mention.type, tagged.values.identity(mention, Date if mention.type in dates else Words)
        return mention

    nodes = {mention: node(mention) for index in sentences for mention in tagged.likely_by_sentence[index]}
    edges: dict[tuple[Hashable, Hashable], float] = {}
    for index in sentences:
        for first, second, confidence in links(index):
            a, b = nodes[first], nodes[second]
            if a != b:
                edges[a, b] = edges[b, a] = max(confidence, edges.get((a, b), 0))
    return EntityGraph(nodes, edges)


class GraphStrategy(BaseModel, frozen=True):
    """The strategy that fills each slot by a rule. With the rules that did best, it is the paper's Hybrid."""

    pairs: PairClassifier
    rules: dict[str, Rule]

    def always(self, rule: Rule) -> "GraphStrategy":
        """The same strategy with one rule for every slot."""
        return GraphStrategy(pairs=self.pairs, rules=dict.fromkeys(self.rules, rule))

    def score(
        self, article: ArticleFeatures, segments: Sequence[SegmentProbabilities], events: Sequence[Proposal]
    ) -> list[Candidate]:
        """A score is the tagger's probability times the weight of the edge to the event, or a half."""
        tagged, candidates = article.tagged, []
        links = lru_cache(_REMEMBERED_SENTENCES)(partial(_links, tagged, self.pairs))
        for event in events:
            graph = entity_graph(tagged, segments, event, links)
            for slot in tagged.domain.events[event.type].slots:
                accepts = tagged.domain.slots[slot].accepts
                mentions = [m for m in graph.nodes if m.type in accepts and not m.is_trigger]
                for mention in graph.rank(mentions, self.rules[slot]):
                    link = graph.edges.get((_EVENT, graph.nodes[mention]), 0.5)
                    candidates.append(Candidate(event, slot, mention, link * mention.probability))
        return candidates

    def select(self, tagged: TaggedArticle, candidates: Sequence[Candidate]) -> Choices:
        """The paper gives each slot one value, whenever it has a candidate."""
        choices: Choices = {}
        for (event, slot), values in distinct_values(tagged, candidates).items():
            choices.setdefault(event, {})[slot] = Choice(values, 1)
        return choices

    def reasons(
        self,
        article: ArticleFeatures,
        segments: Sequence[SegmentProbabilities],
        events: Sequence[Proposal],
        winners: Sequence[Candidate],
    ) -> list[list[str]]:
        return [[f"first by the {self.rules[winner.slot]} rule"] for winner in winners]
