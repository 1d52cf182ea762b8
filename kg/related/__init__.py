"""The events and actors that are connected to an event or a name, with the paths that connect them."""

from kg.related.ranking import find_related
from kg.related.records import Connected, Node, Path, Related, Step

__all__ = ["Connected", "Node", "Path", "Related", "Step", "find_related"]
