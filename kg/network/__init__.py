"""The typed entity-trigger network of a corpus, with its meta-paths and type matrices."""

from kg.network.build import build_network, delete_network
from kg.network.catalogue import Network, find_network, list_networks
from kg.network.matrices import type_matrix
from kg.network.metapaths import MetaPath, meta_paths

__all__ = [
    "MetaPath",
    "Network",
    "build_network",
    "delete_network",
    "find_network",
    "list_networks",
    "meta_paths",
    "type_matrix",
]
