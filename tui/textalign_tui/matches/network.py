"""The network of a scan's top pairs, beside the list of its links."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from string import ascii_lowercase
from typing import ClassVar

from rich.segment import Segment
from rich.style import Style
from textual.app import ComposeResult
from textual.containers import Horizontal

from textalign.model.documents import Listing
from textalign.model.matches import Match
from textalign.operations.drawing import Network, Node, build_network, network_svg
from textalign.wording import tr, translatable
from textalign_tui.dialogs.saving import ask_figure
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.canvas import Canvas
from textalign_tui.widgets.line_view import Line, LineView, fit
from textalign_tui.widgets.lists import VirtualList

_COLOURS = ("accent", "good", "warn", "bad")


def _letter(node: Node) -> str:
    letter = ascii_lowercase[node.cluster] if node.cluster < len(ascii_lowercase) else "*"
    return letter.upper() if node.hub else letter


class Graph(LineView):
    def __init__(self, network: Network, listings: Mapping[int, Listing]) -> None:
        super().__init__(classes="pane wider")
        self.network, self._listings = network, listings
        self.chosen = network.edges[0]

    def draw(self, width: int, height: int) -> Iterator[Line]:
        canvas, nodes = Canvas(width, height), self.network.nodes
        for edge in (*self.network.edges, self.chosen):
            a, b = nodes[edge.a_id], nodes[edge.b_id]
            canvas.line(
                (a.x, a.y), (b.x, b.y), self.colour("warn" if edge is self.chosen else "dim")
            )
        ends = self.chosen.a_id, self.chosen.b_id
        # Where two want one cell, the first to write keeps it.
        by_weight = sorted(nodes.values(), key=lambda node: (node.id not in ends, -node.degree))
        for node in by_weight[:2]:
            self._label(canvas, node, Style(reverse=True), _letter(node))
        for node in by_weight[2:]:
            colour = self.colour(_COLOURS[node.cluster % len(_COLOURS)]) + Style(bold=True)
            canvas.write(*canvas.cell((node.x, node.y)), _letter(node), colour)
        roomy = width * height > 120 * len(nodes)
        for node in by_weight[2:]:
            if node.hub or roomy:
                self._label(canvas, node, self.colour(_COLOURS[node.cluster % len(_COLOURS)]))
        return canvas.lines()

    def _label(self, canvas: Canvas, node: Node, style: Style, letter: str = "") -> None:
        x, y = canvas.cell((node.x, node.y))
        canvas.write(x, y, letter, style)
        title = fit(self._listings[node.id].title, 14).rstrip()
        if not canvas.write(x + 1, y, f" {title}", style):
            canvas.write(x - 1 - Segment(title).cell_length, y, f"{title} ", style)


class NetworkScreen(Page):
    LEGEND: ClassVar = [
        translatable(
            "Each letter is a document, and names its cluster; a capital is a much-linked document."
            " Clusters after the 26th are all *. The list has the links cluster by cluster."
        )
    ]

    KEYS: ClassVar = {
        translatable("View"): [
            Shortcut(
                "enter",
                "open",
                translatable("Open the pair's word alignment"),
                translatable("open"),
            ),
            Shortcut(
                "+ =", "resize(10)", translatable("Draw ten more pairs"), translatable("more")
            ),
            Shortcut(
                "-", "resize(-10)", translatable("Draw ten fewer pairs"), translatable("fewer")
            ),
            Shortcut(
                "e", "save", translatable("Save the network as an SVG file"), translatable("save")
            ),
        ]
    }

    def __init__(
        self,
        matches: Sequence[Match],
        listings: Mapping[int, Listing],
        open_match: Callable[[Match], None],
    ) -> None:
        super().__init__()
        self._matches, self._listings, self._open_match = matches, listings, open_match
        self._graph = Graph(build_network(matches, min(50, max(len(listings) // 3, 10))), listings)
        self._edges: list[Match] = []
        self._list = VirtualList(self._line, title=translatable("Links")).add_class(
            "pane", "narrower"
        )

    def body(self) -> ComposeResult:
        yield Horizontal(self._graph, self._list)

    def on_mount(self) -> None:
        network = self._graph.network
        self._edges = sorted(network.edges, key=lambda edge: network.nodes[edge.a_id].cluster)
        self._list.set_count(len(self._edges))
        self.show_heading()

    def show_heading(self) -> None:
        network = self._graph.network
        hubs = ", ".join(f"{self._listings[n.id].title} ({n.degree})" for n in network.hubs)
        self.heading.show(
            tr("Network  much linked: {titles}", titles=hubs or tr("none")),
            tr(
                "top {pairs} pairs, {clusters} clusters",
                pairs=len(network.edges),
                clusters=len(network.clusters),
            ),
        )

    def _line(self, index: int, width: int) -> Line:
        edge, room = self._edges[index], (width - 5) // 2
        line = []
        for id_ in (edge.a_id, edge.b_id):
            node = self._graph.network.nodes[id_]
            line += [
                Segment(_letter(node), self._list.colour(_COLOURS[node.cluster % len(_COLOURS)])),
                Segment(f" {fit(self._listings[id_].title, room - 3)} "),
            ]
        return [*line, Segment(f"{edge.score:5.0f}", self._list.colour("dim"))]

    def on_virtual_list_moved(self) -> None:
        self._graph.chosen = self._edges[self._list.cursor]
        self._graph.redraw()

    def action_resize(self, by: int) -> None:
        self._graph.network = build_network(self._matches, max(len(self._edges) + by, 5))
        self.on_mount()
        self.on_virtual_list_moved()

    def action_open(self) -> None:
        self._open_match(self._edges[self._list.cursor])

    async def action_save(self) -> None:
        labels = {id_: listing.label for id_, listing in self._listings.items()}
        await ask_figure(self, "network.svg", lambda: network_svg(self._graph.network, labels))
