"""A network as an outline: cluster by cluster, each name with its links under it."""

from collections import defaultdict
from collections.abc import Callable
from typing import ClassVar, NamedTuple

from rich.cells import cell_len
from rich.segment import Segment
from textual.app import ComposeResult

from textalign.errors import TextAlignError
from textalign.operations.drawing import LINKS, Edge, Network
from textalign.wording import tr, translatable, trn
from textalign_tui.dialogs.saving_lists import ask_figure
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page
from textalign_tui.widgets.line_view import Line, fit, fit_apart, fit_right
from textalign_tui.widgets.lists import VirtualList

_BAR, _WIDE = 8, 100
_EIGHTHS = " ▏▎▍▌▋▊▉"


class _Row(NamedTuple):
    node: int
    edge: Edge
    """A heading has that of the row under it."""
    branch: str = ""
    """Empty for a heading."""


def _outline(network: Network) -> list[_Row]:
    """Each edge comes once, under the end that has more links."""
    order = [id_ for cluster in network.clusters for id_ in cluster]
    rank = {id_: (-network.nodes[id_].degree, place) for place, id_ in enumerate(order)}
    under: dict[int, list[tuple[int, Edge]]] = defaultdict(list)
    for edge in network.edges:
        head, other = sorted((edge.a, edge.b), key=rank.__getitem__)
        under[head].append((other, edge))
    rows = []
    for head in filter(under.__contains__, order):
        rows.append(_Row(head, under[head][0][1]))
        rows += [_Row(other, edge, "├─") for other, edge in under[head]]
        rows[-1] = rows[-1]._replace(branch="└─")
    return rows


def _bar(share: float) -> str:
    eighths = max(1, round(share * _BAR * 8))
    return ("█" * (eighths // 8) + _EIGHTHS[eighths % 8])[:_BAR].ljust(_BAR)


class NetworkScreen(Page):
    LEGEND: ClassVar = [
        translatable(
            "The number is a cluster. Under each name are those that it is linked to, with a bar"
            " for the weight of the link. A link is listed once, under its more linked end."
        )
    ]

    KEYS: ClassVar = {
        translatable("View"): [
            Shortcut("enter", "open", translatable("Open the link"), translatable("open")),
            Shortcut(
                "+ =", "resize(10)", translatable("Show ten more links"), translatable("more")
            ),
            Shortcut(
                "-", "resize(-10)", translatable("Show ten fewer links"), translatable("fewer")
            ),
            Shortcut(
                "e",
                "save",
                translatable("Draw the network as SVG, PDF or PNG"),
                translatable("figure"),
            ),
        ]
    }

    def __init__(
        self,
        build: Callable[[int], Network],
        open_edge: Callable[[Edge], object],
        text_of: Callable[[Edge], str] = lambda _: "",
    ) -> None:
        """`build` makes the network of so many links. A wide screen shows `text_of` each."""
        super().__init__()
        self._build, self._open_edge, self._text_of = build, open_edge, text_of
        self._top, self._rows = LINKS, list[_Row]()
        self.network = build(self._top)
        self._list = VirtualList(self._line, empty=translatable("Nothing is linked."))

    def body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        self._rows = _outline(self.network)
        self._heaviest = max((edge.weight for edge in self.network.edges), default=0) or 1
        self._widest = max((cell_len(n.label) for n in self.network.nodes.values()), default=0)
        self._list.set_count(len(self._rows))
        self.show_heading()

    def catch_up(self) -> None:
        self.network = self._build(self._top)
        self.on_mount()

    def show_heading(self) -> None:
        network = self.network
        self.heading.show(
            tr("Network, weighted by {measure}", measure=network.weight_name),
            tr(
                "links: {links:,}, clusters: {clusters:,}",
                links=len(network.edges),
                clusters=len(network.clusters),
            ),
        )

    def _line(self, index: int, width: int) -> Line:
        (id_, edge, branch), colour = self._rows[index], self._list.colour
        nodes, node = self.network.nodes, self.network.nodes[id_]
        other = nodes[edge.a + edge.b - id_]
        room = min(self._widest + 1, (width // 2 if width > _WIDE else width - 22) - 8)
        if not branch:
            is_first = not index or self.network.clusters[node.cluster][0] == id_
            links = trn("{n} link", "{n} links", node.degree) * (node.degree > 1)
            return [
                Segment(fit_right(str(node.cluster + 1) * is_first, 3) + " ", colour("dim")),
                Segment(fit_apart([node.label, other.label], room + 3)[0], colour("title")),
                Segment(f" {links}", colour("dim")),
            ]
        note = tr("copy") * edge.copy
        if node.cluster != other.cluster:
            note = f"→{node.cluster + 1}"
        text = self._text_of(edge) if width > _WIDE else ""
        return [
            Segment(f"    {branch} ", colour("dim")),
            Segment(f"{fit_apart([node.label, other.label], room)[0]} "),
            Segment(_bar(edge.weight / self._heaviest), colour("accent")),
            Segment(f"{edge.shown:>7} {fit(note, 6)}", colour("dim")),
            Segment(fit(" ".join(text.split()), width - room - _BAR - 22)),
        ]

    def action_resize(self, by: int) -> None:
        self._top = max(len(self.network.edges) + by, 5)
        self.catch_up()

    def action_open(self) -> object:
        if not self._rows:
            raise TextAlignError(tr("Nothing is linked."))
        return self._open_edge(self._rows[self._list.cursor].edge)

    async def action_save(self) -> None:
        await ask_figure(self, "network.svg", self.network)
