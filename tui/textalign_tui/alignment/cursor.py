"""Where the reviewer is in an alignment, and what they have selected there."""

from bisect import bisect_left
from collections.abc import Callable

from textalign.errors import TextAlignError
from textalign.model.rows import SIDE_NAMES, SIDES, Row, SideIndex, locate
from textalign.model.spans import Span
from textalign.model.steps import Step
from textalign.operations.correcting import DIFFERENCES, SAMPLE, Route, Workbench
from textalign.wording import tr, trn

Sentence = tuple[SideIndex, Span]


class RowCursor:
    """The state that the alignment screen's keys change and its widgets draw."""

    def __init__(
        self, bench: Workbench, say: Callable[[str], None], moved: Callable[[], None]
    ) -> None:
        """`say` shows a message, and `moved` is called whenever there is something new to draw."""
        self.review = bench
        self.route = Route(bench)
        self._say, self.moved = say, moved
        self.position = 0
        """The current row's index. Unlike `index`, it is 0 if there are no rows."""
        self.selected: Sentence | None = None
        self.selected_from: Span | None = None
        """The first sentence of a selection of several, which ends with `selected`."""
        self.pinned: Sentence | None = None
        self.linking: Row | None = None
        """A gap that waits to be linked to one on the other side."""
        self._documents = bench.documents
        self._shown: tuple[list[Row], Row | None] = bench.rows, None
        """The rows as they were last drawn, and the current one among them."""
        self.range_start: int | None = None
        self.in_the_way: int | None = None
        """The confirmed row that has just stopped a correction."""

    @property
    def index(self) -> int:
        if not self.review.rows:
            raise TextAlignError(tr("This run has no rows."))
        return self.position

    @property
    def row(self) -> Row:
        return self.review.rows[self.index]

    @property
    def range(self) -> range:
        """The rows of the open range, or the current row alone."""
        start = self.position if self.range_start is None else self.range_start
        return range(min(start, self.position), max(start, self.position) + 1)

    @property
    def selection(self) -> Sentence | None:
        """The side and the whole stretch of the selected sentences."""
        if not self.selected:
            return None
        side, last = self.selected
        return side, Span((self.selected_from or last).start, last.end)

    def select(self, side: SideIndex) -> None:
        """Select the row's first sentence on a side or, if one is selected, its next."""
        if not (sentences := self.row[side]):
            raise TextAlignError(tr("This row has no sentence of {side}.", side=SIDE_NAMES[side]))
        following = 0
        if self.selected and self.selected[0] == side:
            following = sentences.index(self.selected[1]) + 1
        self.go(self.index, (side, sentences[following % len(sentences)]))

    def extend(self, side: SideIndex) -> None:
        """Add a side's next sentence to the selection, even if it is in a later row."""
        if not self.selected or self.selected[0] != side:
            self.select(side)
            return
        rows, last = self.review.rows, self.selected[1]
        if (index := locate(rows, side, last.end)) == len(rows):
            raise TextAlignError(tr("That is the last sentence."))
        following = next(span for span in rows[index][side] if span.start >= last.end)
        self.go(index, (side, following), self.selected_from or last)

    def drop_selections(self) -> bool:
        """Forget any selection, range, pin or half-made link. False if there was none."""
        had = bool(self.selected or self.pinned or self.linking) or self.range_start is not None
        self.pinned = self.linking = self.range_start = None
        self.go(self.position)
        return had

    def sentence(self, side: SideIndex | None = None) -> Sentence:
        """The selected sentence, or the only one that can be meant."""
        sides = [s for s in SIDES if self.row[s] and side in (None, s)]
        if self.selected and self.selected[0] in sides:
            return self.selected
        if len(sides) == 1 and len(self.row[sides[0]]) == 1:
            return sides[0], self.row[sides[0]][0]
        raise TextAlignError(tr("Select a sentence first: h for one of A, l for one of B."))

    def neighbour(self, items: int) -> int:
        """The listed row so many places from the cursor."""
        listed = self.route.listed(self.position)
        place = bisect_left(listed, self.position) + items
        return int(listed[max(0, min(place, len(listed) - 1))])

    def go(
        self, index: int, selected: Sentence | None = None, selected_from: Span | None = None
    ) -> None:
        self.selected_from = selected_from
        if self.review.documents is not self._documents:
            # A text has been changed, so spans from before point at other words.
            self._documents, self.pinned, self.linking = self.review.documents, None, None
        last = max(len(self.review.rows) - 1, 0)
        self.position, self.selected, self.in_the_way = max(0, min(index, last)), selected, None
        if self.range_start is not None:
            self.range_start = min(self.range_start, last)
        self._shown = self.review.rows, self.row if self.review.rows else None
        self.moved()

    def go_to_number(self, number: int) -> None:
        self.go(number - 1)

    def go_to_step(self, step: Step) -> None:
        self.range_start = None
        self.go(step.position)

    def catch_up(self) -> None:
        """Take in another window's work, and stay on the same text."""
        bench = self.review
        bench.refresh()
        # A step that was refused may have loaded the other window's rows already.
        rows, row = self._shown
        if bench.rows is not rows and row:
            found = bench.index_of(row)
            self.go(
                locate(bench.rows, row.side, row[row.side][0].start) if found is None else found
            )

    def texts(self, index: int) -> list[str]:
        """The words of a row's two sides. Those of moved text come from both its rows."""
        sides = zip(self.review.rows[index].pairing, self.review.documents, strict=True)
        return [span.of(document.text) if span else "" for span, document in sides]

    def searched_text(self, index: int) -> str:
        return "\n".join([*self.texts(index), self.review.judgement(index).note])

    def advance(self) -> None:
        self._go_on(self.route.after_verdict(self.index))

    def next_open(self) -> None:
        self._go_on(self.route.next_open(self.index))

    def _go_on(self, index: int | None) -> None:
        if index is None:
            self.moved()
            self._say(self._at_the_end())
        else:
            self.go(index)

    def _at_the_end(self) -> str:
        route = self.route
        if route.is_chosen and (chosen := route.chosen_tally()).inspected < chosen.total:
            return trn(
                "{n:,} of these rows was replaced by re-aligning. Undo that to judge it.",
                "{n:,} of these rows were replaced by re-aligning. Undo that to judge them.",
                chosen.total - chosen.inspected,
            )
        if route.order == SAMPLE:
            return tr("The sample is complete. The Report (r in the Library) gives its accuracy.")
        if route.order == DIFFERENCES:
            return tr(
                "Done here. Press D in run {id} too, then see the Report.", id=route.other_run
            )
        if left := self.review.overview.count(None):
            return trn(
                "That was the last. {n:,} row has no verdict: Space goes to it.",
                "That was the last. {n:,} rows have no verdict: Space goes to the next.",
                left,
            )
        return tr("Every row has a verdict. Press e to export.")
