"""The Neo4j labels that show a node's type. Queries use the `type` property, which is the name as given."""

import re
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from kg.network.cooccurrence import Kind

NodeType = tuple[Kind, str]

# Browser styles by label, and one style sheet has to serve every corpus. See cypher/browser/kg.grass.
PALETTES: Mapping[Kind, str] = {"entity": "KGWarm", "trigger": "KGCool"}
COLOURS_PER_PALETTE = 8


class Labels(NamedTuple):
    """The two extra labels of a node: one names its type, and one gives its colour in Neo4j Browser."""

    type: str
    colour: str


def _plain(kind: Kind, name: str) -> str:
    letters = "".join(char if f"_{char}".isidentifier() else " " for char in name[:60])
    return "_".join([kind.title(), *(re.findall(r"[^ _]+", letters) or ["type"])])


def type_labels(degrees: Mapping[NodeType, int]) -> dict[NodeType, Labels]:
    """Per type, a distinct label that needs no quoting, such as Entity_PER, and a colour by its rank."""
    labels, taken, ranks = {}, Counter[str](), Counter[Kind]()
    for kind, name in sorted(degrees, key=lambda node_type: (-degrees[node_type], node_type)):
        plain = _plain(kind, name)
        taken[plain] += 1
        labels[kind, name] = Labels(
            type=plain if taken[plain] == 1 else f"{plain}__{taken[plain]}",
            colour=f"{PALETTES[kind]}{ranks[kind] % COLOURS_PER_PALETTE + 1}",
        )
        ranks[kind] += 1
    return labels
