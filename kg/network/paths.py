"""How two mentions connect, and which mentions are alike, with the sentences that show it."""

import difflib
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import Literal

from cypher import query
from extract.errors import KgError
from kg.network.catalogue import Network, read_network
from kg.network.cooccurrence import node_text
from kg.network.types import type_network
from kg.store.connection import Graph, Row

Order = Literal["dwpc", "count"]

MAX_LENGTH = 4
DAMPING = 0.4
_SUGGESTIONS = 5


@dataclass(frozen=True, slots=True)
class Mention:
    """A text to look up. Without a type, it stands for every entity and trigger that has the text."""

    text: str
    type: str | None = None


@dataclass(frozen=True, slots=True)
class Step:
    """An edge of a path, and a sentence that holds both of its ends."""

    source: str
    target: str
    sentence: str
    document: str


@dataclass(frozen=True, slots=True)
class Connection:
    """A meta-path that `count` paths follow. `dwpc` sums their weights, and `steps` is the heaviest."""

    types: tuple[str, ...]
    count: int
    dwpc: float
    steps: tuple[Step, ...]


@dataclass(frozen=True, slots=True)
class SimilarMention:
    """A mention with `shared` neighbours in common with another. `steps` goes through the strongest."""

    text: str
    type: str
    pathsim: float
    shared: int
    steps: tuple[Step, ...]


def _nodes(graph: Graph, network: Network, mention: Mention) -> list[Row]:
    text = node_text(mention.text)
    nodes = graph.read(query("paths/mentions"), build=network.build, text=text)
    if not nodes:
        texts = graph.read(query("paths/texts"), build=network.build)[0]["texts"]
        near = difflib.get_close_matches(text, texts, 2, 0.8) + [other for other in texts if text in other]
        listed = ", ".join(map(repr, list(dict.fromkeys(near))[:_SUGGESTIONS]))
        remedy = f"Try {listed}." if listed else "`kg export-network` lists them."
        raise KgError(f"The network {network.name!r} has no mention {mention.text!r}. {remedy}")
    if typed := [node for node in nodes if mention.type in (None, node["type"])]:
        return typed
    types = ", ".join(repr(node["type"]) for node in nodes)
    raise KgError(f"{mention.text!r} is never of type {mention.type!r}. Its types are {types}.")


def _steps(graph: Graph, paths: Sequence[Sequence[str]]) -> list[tuple[Step, ...]]:
    """The edges of paths given as node keys. A sentence that shows several edges is preferred."""
    pairs = list({pair for path in paths for pair in pairwise(path)})
    edges = {tuple(row["pair"]): row for row in graph.read(query("paths/edges"), pairs=pairs)}

    def shown(path: Sequence[str]) -> tuple[Step, ...]:
        rows = [edges[pair] for pair in pairwise(path)]
        sentences = [sentence for row in rows for sentence in row["examples"]]
        choices = (zip(row["examples"], row["documents"], strict=True) for row in rows)
        return tuple(
            Step(row["source"], row["target"], *max(examples, key=lambda pair: sentences.count(pair[0])))
            for row, examples in zip(rows, choices, strict=True)
        )

    return [shown(path) for path in paths]


def connections(
    graph: Graph,
    name: str | None,
    source: Mention,
    target: Mention,
    *,
    length: int | None = None,
    damping: float = DAMPING,
    order: Order = "dwpc",
    top: int | None = None,
) -> list[Connection]:
    """The meta-paths of at most `length` edges from one mention to another, best first.

    Those of four edges are so many that they bury closer ties, so by default they come only if no other does.
    """
    if length is not None and not 1 <= length <= MAX_LENGTH:
        raise KgError(f"The length must be from 1 to {MAX_LENGTH} edges, not {length}.")
    if not 0 <= damping <= 1:
        raise KgError(f"The damping must be from 0 to 1, not {damping}.")

    def read(network: Network) -> list[Connection]:
        sources, targets = ([node["key"] for node in _nodes(graph, network, end)] for end in (source, target))
        if len({*sources, *targets}) == 1:
            raise KgError(f"Both ends are the mention {source.text!r}. Name two, or leave out --to.")
        ends = {"sources": sources, "targets": targets}
        given = {"ends": ends, "length": length or 3, "damping": float(damping)}
        rows = graph.read(query("paths/connect_1_to_3"), **given)
        if length == MAX_LENGTH or (length is None and not rows):
            rows += graph.read(query("paths/connect_4"), **given)
        rows = sorted(rows, key=lambda row: (-row[order], -row["dwpc"], row["types"]))[:top]
        return [
            Connection(tuple(row["types"]), row["count"], row["dwpc"], steps)
            for row, steps in zip(rows, _steps(graph, [row["best"] for row in rows]), strict=True)
        ]

    return read_network(graph, name, read)


def similar_mentions(
    graph: Graph, name: str | None, mention: Mention, *, via: str | None = None, top: int | None = None
) -> list[SimilarMention]:
    """The mentions of the same type that share its neighbours, or those of type `via`, most alike first."""

    def read(network: Network) -> list[SimilarMention]:
        nodes = _nodes(graph, network, mention)
        if via is not None:
            types = type_network(graph, network.build)
            across = {"entity": types.trigger_types, "trigger": types.entity_types}
            if via not in (known := [type for node in nodes for type in across[node["kind"]]]):
                listed = ", ".join(map(repr, dict.fromkeys(known)))
                raise KgError(f"No neighbour of {mention.text!r} can be a {via!r}. Choose from {listed}.")
        limit = top or network.entities + network.triggers
        rows = [
            row
            for node in nodes
            # Heaviest node first, and not merged: a type given once by mistake has matches that score 1.
            for row in graph.read(query("paths/similar"), source=node["key"], via=via, top=limit)
        ][:top]
        return [
            SimilarMention(row["text"], row["type"], row["pathsim"], row["shared"], steps)
            for row, steps in zip(rows, _steps(graph, [row["best"] for row in rows]), strict=True)
        ]

    return read_network(graph, name, read)
