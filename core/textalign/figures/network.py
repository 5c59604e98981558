"""The first paper's graph: documents as nodes, and the top pairs as edges."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from textalign.model.matches import Match

HUB_DEGREE = 3
"""A much-linked document has at least this many links, and twice the mean."""


class Node(NamedTuple):
    id: int
    cluster: int
    degree: int
    hub: bool
    x: float
    y: float
    """Both from 0 to 1."""


@dataclass(frozen=True)
class Network:
    nodes: dict[int, Node]
    """By document id."""
    edges: Sequence[Match]
    clusters: Sequence[Sequence[int]]
    """Each cluster's documents, the largest cluster and its most linked document first."""

    @property
    def hubs(self) -> list[Node]:
        return sorted((node for node in self.nodes.values() if node.hub), key=lambda n: -n.degree)


def build_network(matches: Sequence[Match], top: int = 50) -> Network:
    """The first `top` matches. Clusters are by modularity, so one link does not join two."""
    import networkx

    edges = list(matches[:top])
    if not edges:
        return Network({}, [], [])
    graph = networkx.Graph((match.a_id, match.b_id) for match in edges)
    degrees = dict(graph.degree)
    clusters = sorted(
        (
            sorted(cluster, key=lambda id_: (-degrees[id_], id_))
            for cluster in networkx.community.greedy_modularity_communities(graph)
        ),
        key=lambda cluster: (-len(cluster), cluster),
    )
    positions = _layout(graph)
    many = max(HUB_DEGREE, 2 * sum(degrees.values()) / len(degrees))
    nodes = {
        id_: Node(id_, number, degrees[id_], degrees[id_] >= many, *positions[id_])
        for number, cluster in enumerate(clusters)
        for id_ in cluster
    }
    return Network(nodes, edges, clusters)


def _layout(graph: Any) -> dict[int, tuple[float, float]]:
    """Each connected part in a square of its own, packed in shelves, the largest first."""
    import networkx

    parts = sorted(map(sorted, networkx.connected_components(graph)), key=lambda p: (-len(p), p))
    width = max(math.sqrt(len(graph)) * 1.1, math.sqrt(len(parts[0])))
    positions = {}
    left = top = bottom = right = 0.0
    for part in parts:
        side = math.sqrt(len(part))
        if left + side > width:
            left, top = 0.0, bottom
        if len(part) == 2:
            placed = {part[0]: (-0.5, -0.5), part[1]: (0.5, 0.5)}
        else:
            alone = networkx.Graph(sorted(graph.edges(part)))
            placed = networkx.spring_layout(alone, iterations=200, seed=0, method="force")
        for id_, (x, y) in placed.items():
            radius = side / 2 - 0.25
            positions[id_] = left + side / 2 + radius * x, top + side / 2 + radius * y
        left += side
        right, bottom = max(right, left), max(bottom, top + side)
    return {id_: (float(x / right), float(y / bottom)) for id_, (x, y) in positions.items()}
