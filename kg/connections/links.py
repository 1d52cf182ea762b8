"""The records of a connection: a node that events share, and an event's link to it."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from kg.fusion.summary import Summary
from kg.fusion.support import Support

Properties = Mapping[str, Any]
LinkType = Literal["LOCATED_IN", "INVOLVES", "REPORTED_BY"]


@dataclass(frozen=True)
class Shared:
    """A location, an actor or a publisher. A location may be `part_of` another."""

    key: str
    labels: tuple[str, ...]
    properties: Properties = field(compare=False)
    part_of: "Shared | None" = field(default=None, compare=False)

    def with_those_above(self) -> list["Shared"]:
        return [self, *self.part_of.with_those_above()] if self.part_of else [self]


@dataclass(frozen=True)
class Link:
    """A relationship from an event to a shared node."""

    type: LinkType
    node: Shared
    properties: Properties


def evidence_for(support: Support, summary: Summary) -> Properties:
    """Where a value is first given: a span of an article, or a catalogue's or an analyst's statement."""
    citation = support.citations[0]
    if statement := summary.statements.get(citation.source):
        return {"statement": statement.text}
    return {"article": citation.source, "field": citation.field, "start": citation.start, "end": citation.end}
