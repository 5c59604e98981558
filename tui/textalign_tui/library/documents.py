"""The Library's list of documents."""

from collections.abc import Iterable, Iterator, Sequence
from string import ascii_uppercase

from rich.cells import cell_len
from rich.segment import Segment

from textalign.model.documents import Listing
from textalign.model.spans import Span
from textalign.operations.browsing import (
    collections,
    distinct_labels,
    document_ids,
    ids_titled,
    listings,
    load_documents,
)
from textalign.operations.opening import Corpus
from textalign.operations.searching import Mention, first_mention
from textalign.progress import Progress
from textalign.wording import tr, translatable
from textalign_tui.widgets.latest_task import LatestTask
from textalign_tui.widgets.line_view import Line, fit, fit_apart, marked
from textalign_tui.widgets.lists import VirtualList

_PAGE = 64
"""Documents fetched on either side of one that comes into view."""

_ROOM_FOR_FACTS = 44
"""In a narrower list, the names get all the room."""


class DocumentList(VirtualList):
    """Each collection's name, then its documents. Only those near the screen are fetched."""

    def __init__(self, corpus: Corpus) -> None:
        super().__init__(self._entry, title=translatable("Documents"))
        self.add_class("pane")
        self._corpus = corpus
        self.marked: list[int] = []
        self.query_text = ""
        self._found: list[int] = []
        self._is_complete = True
        self.mentions: dict[int, Mention | None] = {}
        """Why each document matched the search. They are looked up as they come into view."""
        self._explaining = LatestTask(self)
        self.labels: dict[int, str] = {}
        self.total = 0
        self._folded: set[str] = set()
        self._members: dict[str, list[int]] = {}
        self._items: list[str | int] = []
        self._fetched: dict[int, Listing] = {}

    def show_found(self, query: str, ids: Iterable[int], *, is_complete: bool = True) -> None:
        """List only these documents, in this order. An empty query lists all again."""
        self.query_text, self._found, self.mentions = query, list(ids), {}
        self._is_complete = is_complete
        self.reload()

    def reload(self) -> None:
        here = self._items[self.cursor] if self._items else None
        sizes = collections(self._corpus)
        self.total, self._fetched, self._items, self._members = sum(sizes.values()), {}, [], {}
        for name in sizes:
            ids = document_ids(self._corpus, name)
            if self.query_text:
                ids = list(filter(set(ids).__contains__, self._found))
            if ids:
                self._members[name] = ids
                self._items += [name, *(() if name in self._folded else ids)]
        self.marked = [
            listing.id for id_ in self.marked for listing in listings(self._corpus, [id_])
        ]
        self.empty = translatable("No documents yet. Press i to import files.")
        if self.total:
            self.empty = translatable("None found.") * self._is_complete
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
            self.labels = distinct_labels(self._corpus, list(self._fetched.values()))
        return self._fetched.get(item)

    def draw(self, width: int, height: int) -> Iterator[Line]:
        yield from super().draw(width, height)
        if self.query_text:
            on_view = self._items[self.top : self.top + height]
            self._explain([i for i in on_view if isinstance(i, int) and i not in self.mentions])

    def _explain(self, ids: Sequence[int]) -> None:
        path, query = self._corpus.path, self.query_text

        def look_up(progress: Progress) -> dict[int, Mention | None]:
            found: dict[int, Mention | None] = dict.fromkeys(ids)
            with Corpus(path, verify=False) as corpus:
                for document in load_documents(corpus, ids, structure=False):
                    progress.check()
                    found[document.id] = first_mention(document, query)
            return found

        def show(found: dict[int, Mention | None]) -> None:
            if query == self.query_text:
                # Each holds a whole text, so those far from the screen are let go.
                self.mentions = dict([*self.mentions.items()][-_PAGE:]) | found
                self.go(self.cursor)

        if ids:
            self._explaining.run(look_up, show)

    def _label(self, index: int, width: int) -> str:
        near = self._items[max(index - 1, 0) : index + 2]
        names = [self.labels.get(item, "") if isinstance(item, int) else "" for item in near]
        return fit_apart(names, width)[min(index, 1)]

    def _entry(self, index: int, width: int) -> Line:
        if isinstance(name := self._items[index], str):
            text = f"{'▸' if name in self._folded else '▾'} {name} ({len(self._members[name]):,})"
            return [Segment(fit(text, width), self.colour("title"))]
        if not (listing := self._listing(index)):
            return []
        mark = ascii_uppercase[self.marked.index(listing.id)] if listing.id in self.marked else " "
        number = f"{listing.id:>{len(str(self.total))}} "
        line = [Segment(f"{mark} ", self.colour("key")), Segment(number, self.colour("dim"))]
        width -= 2 + len(number)
        if self.query_text:
            room = min(width // 2, 44)
            return [
                *line,
                Segment(self._label(index, room) + " "),
                *self._why(listing.id, width - room - 1),
            ]
        facts = f" {fit(listing.language, 3)}{listing.characters:>9,}" * (width >= _ROOM_FOR_FACTS)
        return [
            *line,
            Segment(self._label(index, width - len(facts))),
            Segment(facts, self.colour("dim")),
        ]

    def _why(self, id_: int, width: int) -> Line:
        if not (found := self.mentions.get(id_)):
            return []
        field = f"{tr('title') if found.field == 'title' else found.field}: " if found.field else ""
        text, span = found.excerpt(max(width - cell_len(field), 0) // 6, width)
        text, span = field + text, Span(span.start + len(field), span.end + len(field))
        whole = Span(0, len(text))
        return marked(
            text, whole, [(whole, self.colour("dim")), (span, self.colour("mark"))], width
        )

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
                self.marked = [*self.marked, listing.id][-len(ascii_uppercase) :]
            self.step(1)

    def likely_pair(self) -> list[int]:
        """The marked documents, made up to two by the cursor's and its namesake or neighbour."""
        ids = self.marked + self.current_ids()[:2]
        if listing := self.current:
            ids += ids_titled(self._corpus, listing.title)
            ids += [item for item in self._items[self.cursor :][:2] if isinstance(item, int)]
        return list(dict.fromkeys(ids))[: max(len(self.marked), 2)]
