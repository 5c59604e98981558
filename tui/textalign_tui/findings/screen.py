"""The screen on which a scan opens: its families, with keys to its other findings."""

from typing import ClassVar

from textalign.operations.findings.families import borrowings
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.reviewing import Bookmark
from textalign.wording import translatable
from textalign_tui.findings.families import FamilyList
from textalign_tui.shell.keys import Shortcut, merged

_FINDINGS = [
    Shortcut("p", "pairs", translatable("List the pairs and passages"), translatable("pairs")),
    Shortcut("w", "table", translatable("Count who shares with whom"), translatable("who shares")),
    Shortcut(
        "S",
        "sources",
        translatable("List each text's best source in the other collection"),
        translatable("sources"),
        urgent=True,
    ),
    Shortcut(
        "g",
        "network",
        translatable("Show the network of the texts"),
        translatable("network"),
        minor=True,
    ),
]


class FamiliesScreen(FamilyList):
    KEYS: ClassVar = merged([{translatable("Findings"): _FINDINGS}, FamilyList.KEYS])

    def __init__(self, scan: ReviewedScan) -> None:
        super().__init__(scan)
        place = Bookmark(self.review).place.get("families", {})
        self.filters |= place.get("filters", {})
        self.list.cursor = place.get("row", 0)
        self._saved = place

    def save_place(self) -> None:
        place = {"row": self.list.cursor, "filters": dict(self.filters)}
        if place != self._saved:
            # The list of pairs keeps its place in the same bookmark.
            bookmark = Bookmark(self.review)
            bookmark.save(bookmark.place | {"families": place})
            self._saved = bookmark.place.get("families")

    def offers(self, action: str) -> bool:
        return self.scan.is_against if action == "sources" else super().offers(action)

    async def action_pairs(self) -> None:
        from textalign_tui.matches.screen import MatchesScreen

        self.save_place()
        await self.app.push_screen(MatchesScreen(self.scan))

    async def action_table(self) -> None:
        from textalign_tui.findings.table import SharingScreen

        await self.app.push_screen(SharingScreen(self.scan, self.filters | {"holding": ""}))

    async def action_sources(self) -> None:
        from textalign_tui.findings.sources import SourcesScreen

        await self.app.push_screen(SourcesScreen(self.scan, self.filters))

    async def action_network(self) -> None:
        from textalign_tui.matches.pair_network import pair_network

        matches = borrowings(self.scan, self.review.families)
        await self.app.push_screen(pair_network(self.scan, matches, self.shell))
