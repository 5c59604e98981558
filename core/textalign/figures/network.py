"""A network of texts and their matches, as in the first paper, or of groups and what they share."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from textalign.model.matches import Match
from textalign.model.sharing import Measure, SharingTable, measure_name
from textalign.wording import tr

HUB_DEGREE = 3
"""A much-linked node has at least this many links, and twice the mean."""


class Node(NamedTuple):
    id: int
    label: str
    cluster: int
    degree: int
    hub: bool


class Edge(NamedTuple):
    a: int
    b: int
    weight: float
    shown: str
    """The weight as it is written."""
    copy: bool = False


@dataclass(frozen=True)
class Network:
    nodes: dict[int, Node]
    """By id. Those that are linked lie close in this order."""
    edges: Sequence[Edge]
    clusters: Sequence[Sequence[int]]
    """Each cluster's nodes, the largest cluster and its most linked node first."""
    parts: Sequence[Sequence[int]]
    """The nodes of each connected part, in the order of `nodes`."""
    weight_name: str

    @property
    def hubs(self) -> list[Node]:
        return sorted((node for node in self.nodes.values() if node.hub), key=lambda n: -n.degree)


def network_of_matches(matches: Iterable[Match], labels: Mapping[int, str]) -> Network:
    """Two texts that are listed more than once, as by passage, have the edge of their best."""
    edges: dict[tuple[int, int], Edge] = {}
    for m in sorted(matches, key=lambda match: -match.score):
        shown = f"{m.score:,.{int(m.score < 10)}f}"
        edges.setdefault((m.a_id, m.b_id), Edge(m.a_id, m.b_id, m.score, shown, m.copy))
    return _network(list(edges.values()), labels, tr("score"))


def network_of_groups(table: SharingTable, measure: Measure, top: int) -> Network:
    """The greatest cells off the diagonal. A node's id is its row, or `column_node` of a column."""
    labels = {row: group.label for row, group in enumerate(table.rows)}
    if table.sides:
        both = {*labels.values()} & {group.label for group in table.columns}
        for column, group in enumerate(table.columns):
            side = f" ({table.sides[1]})" * (group.label in both)
            labels[column_node(table, column)] = group.label + side
    edges = [
        Edge(row, column_node(table, column), cell.value(measure), cell.shown(measure))
        for row, column in table.ranked(measure)
        if row != column_node(table, column) and (cell := table.cells[row, column])
    ]
    return _network(edges[:top], labels, measure_name(measure))


def column_node(table: SharingTable, column: int) -> int:
    return len(table.rows) + column if table.sides else column


def _network(edges: Sequence[Edge], labels: Mapping[int, str], weight_name: str) -> Network:
    """Clusters are by modularity, so that one link does not join two."""
    import networkx

    if not edges:
        return Network({}, [], [], [], weight_name)
    graph = networkx.Graph((edge.a, edge.b) for edge in edges)
    degrees, first = dict(graph.degree), {id_: place for place, id_ in enumerate(graph)}
    clusters = sorted(
        (
            sorted(cluster, key=lambda id_: (-degrees[id_], first[id_]))
            for cluster in networkx.community.greedy_modularity_communities(graph)
        ),
        key=lambda cluster: (-len(cluster), min(map(first.__getitem__, cluster))),
    )
    cluster_of = {id_: number for number, cluster in enumerate(clusters) for id_ in cluster}
    parts: list[list[int]] = []
    nodes: dict[int, Node] = {}
    many = max(HUB_DEGREE, 2 * sum(degrees.values()) / len(degrees))
    for start, *_ in clusters:
        if start not in nodes:
            walk = networkx.dfs_preorder_nodes(graph, start)
            parts.append(sorted(walk, key=cluster_of.__getitem__))
            nodes |= {
                id_: Node(id_, labels[id_], cluster_of[id_], degrees[id_], degrees[id_] >= many)
                for id_ in parts[-1]
            }
    return Network(nodes, edges, clusters, parts, weight_name)
