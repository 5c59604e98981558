"""The Library's list of documents."""

from rich.segment import Segment

from textalign.model.documents import Listing
from textalign.operations.browsing import collections, document_ids, ids_titled, listings
from textalign.operations.opening import Corpus
from textalign.wording import translatable
from textalign_tui.widgets.line_view import Line, fit
from textalign_tui.widgets.lists import VirtualList

_PAGE = 64


class DocumentList(VirtualList):
    """Each collection's name, then its documents. Only those near the screen are fetched."""

    def __init__(self, corpus: Corpus) -> None:
        super().__init__(self._entry, title=translatable("Documents"))
        self.add_class("pane", "wider")
        self._corpus = corpus
        self.marked: list[int] = []
        self.found: set[int] | None = None
        self.total = 0
        self._folded: set[str] = set()
        self._members: dict[str, list[int]] = {}
        self._items: list[str | int] = []
        self._fetched: dict[int, Listing] = {}

    def reload(self) -> None:
        here = self._items[self.cursor] if self._items else None
        sizes = collections(self._corpus)
        self.total, self._fetched, self._items, self._members = sum(sizes.values()), {}, [], {}
        for name in sizes:
            ids = document_ids(self._corpus, name)
            if ids := ids if self.found is None else [id_ for id_ in ids if id_ in self.found]:
                self._members[name] = ids
                self._items += [name, *(() if name in self._folded else ids)]
        self.marked = [
            listing.id for id_ in self.marked for listing in listings(self._corpus, [id_])
        ]
        self.empty = (
            translatable("None found.")
            if self.total
            else translatable("No documents yet. Press i to import files.")
        )
        self.set_count(len(self._items))
        if here in self._items:
            self.go(self._items.index(here))

    def _listing(self, index: int) -> Listing | None:
        item = self._items[index]
        if isinstance(item, str):
            return None
        if item not in self._fetched:
            near = self._items[max(0, index - _PAGE) : index + _PAGE]
            ids = [id_ for id_ in near if isinstance(id_, int)]
            self._fetched = {listing.id: listing for listing in listings(self._corpus, ids)}
        return self._fetched.get(item)

    def _entry(self, index: int, width: int) -> Line:
        if isinstance(name := self._items[index], str):
            text = f"{'▸' if name in self._folded else '▾'} {name} ({len(self._members[name]):,})"
            return [Segment(fit(text, width), self.colour("accent"))]
        if not (listing := self._listing(index)):
            return []
        mark = "AB"[self.marked.index(listing.id)] if listing.id in self.marked else " "
        number = f"{listing.id:>{len(str(self.total))}} "
        facts = f" {fit(listing.language, 3)}{listing.characters:>7,}"
        return [
            Segment(f"{mark} ", self.colour("warn")),
            Segment(number, self.colour("dim")),
            Segment(fit(listing.label, width - 2 - len(number) - len(facts))),
            Segment(facts, self.colour("dim")),
        ]

    @property
    def current(self) -> Listing | None:
        return self._listing(self.cursor) if self._items else None

    @property
    def collection(self) -> str | None:
        """The collection that the cursor is on or in."""
        if self._items and isinstance(name := self._items[self.cursor], str):
            return name
        return self.current.collection if self.current else None

    def current_ids(self) -> list[int]:
        """The document under the cursor, or all those listed under the collection that is."""
        if self.current:
            return [self.current.id]
        return self._members.get(self.collection or "", [])

    def show_document(self, id_: int) -> None:
        if id_ in self._items:
            self.go(self._items.index(id_))

    def toggle_fold(self) -> None:
        if self.collection is not None:
            self._folded ^= {self.collection}
            self.reload()

    def toggle_mark(self) -> None:
        if listing := self.current:
            if listing.id in self.marked:
                self.marked.remove(listing.id)
            else:
                self.marked = [*self.marked[-1:], listing.id]
            self.step(1)

    def likely_pair(self) -> list[int]:
        """The marked documents, made up to two by the cursor's and its namesake or neighbour."""
        ids = self.marked + self.current_ids()[:2]
        if listing := self.current:
            ids += ids_titled(self._corpus, listing.title)
            ids += [item for item in self._items[self.cursor :][:2] if isinstance(item, int)]
        return list(dict.fromkeys(ids))[:2]
