"""The network of a list of matches, and opening one of them."""

from collections.abc import Sequence
from contextlib import suppress
from functools import partial

from textalign.errors import TextAlignError
from textalign.model.families import Member
from textalign.model.matches import Match
from textalign.model.runs import Run
from textalign.operations.browsing import labels_of, load_document
from textalign.operations.drawing import Edge, Network, network_of_matches
from textalign.operations.findings.scan import ReviewedScan, without_rejected
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import tr, translatable
from textalign_tui.comparing.screen import PairScreen
from textalign_tui.matches.network import NetworkScreen
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page, Shell

OPEN_PAIR = Shortcut(
    "enter w",
    "open",
    translatable("Open the pair's word alignment"),
    translatable("open"),
)

_PREVIEW = 300


def open_pair(page: Page, run: Run, a_id: int, b_id: int) -> None:
    """Open two documents' word alignment, as the scan scored it."""

    def work(corpus: Corpus, progress: Progress) -> object:
        from textalign.operations.comparing import align_match

        return align_match(corpus, run, a_id, b_id, progress)

    a, b = load_document(page.corpus, a_id), load_document(page.corpus, b_id)
    show = partial(PairScreen, labels_of(page.corpus, a.id, b.id), (a.text, b.text))
    page.start_opening(tr("Aligning words"), work, show)


def pair_network(scan: ReviewedScan, matches: Sequence[Match], shell: Shell) -> NetworkScreen:
    """The first pairs of the list, without those that are rejected."""
    pairs: dict[tuple[int, int], Match] = {}
    for match in without_rejected(matches, scan.rejected):
        pairs.setdefault((match.a_id, match.b_id), match)
    labels = scan.labels

    def build(top: int) -> Network:
        return network_of_matches(list(pairs.values())[:top], labels)

    def text_of(edge: Edge) -> str:
        with suppress(TextAlignError):  # Another window has deleted the document.
            return scan.text_of(Member(edge.b, pairs[edge.a, edge.b].b_span), _PREVIEW)
        return ""

    return NetworkScreen(build, lambda e: open_pair(shell.page, scan.run, e.a, e.b), text_of)
