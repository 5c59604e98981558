"""The review of a sentence run, whose rows can be corrected as well as judged."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from textalign.errors import TextAlignError
from textalign.model.rows import SIDES, Row, locate, partner_index
from textalign.model.runs import AlignmentRun
from textalign.model.steps import Change, Step
from textalign.model.verdicts import Key, Verdict, key_of
from textalign.review.edits import group_cells, without_loose_links
from textalign.review.overview import Overview
from textalign.review.session import Overtaken, Review
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import load_document
from textalign.wording import tr


class Confirmed(TextAlignError):
    """A correction would move the confirmed row at `index`."""

    def __init__(self, index: int) -> None:
        super().__init__(
            tr("Row {number} is confirmed, and would have to change.", number=index + 1)
        )
        self.index = index


def row_keys(run: AlignmentRun, rows: Iterable[Row]) -> list[Key]:
    a_id, b_id = run.documents
    return [key_of(a_id, a, b_id, b) for a, b in (row.pairing for row in rows)]


def engine_rows(corpus: Corpus, run: AlignmentRun) -> list[Row]:
    return load_alignment(corpus, run.id).rows()


def corrected(rows: Sequence[Row], corrections: Iterable[Step]) -> list[Row]:
    rows = list(rows)
    for step in corrections:
        step.apply_to(rows)
    return rows


class Workbench(Review):
    """`rows` are the reviewer's; `engine` are the engine's, which no step changes."""

    run: AlignmentRun

    def __init__(self, corpus: Corpus, run: AlignmentRun, reviewer: str) -> None:
        self.documents = tuple(load_document(corpus, id_) for id_ in run.documents)
        self.engine = engine_rows(corpus, run)
        self.engine_keys = row_keys(run, self.engine)
        super().__init__(corpus, run, reviewer, [])

    def _load(self) -> None:
        super()._load()
        self.rows, self.keys = list(self.engine), list(self.engine_keys)
        for step in self.history.corrections():
            self._splice(step)
        self.overview = Overview(self.rows, list(map(self.judgement_of, self.keys)))

    def _splice(self, step: Step) -> list[int]:
        """Apply a step to the rows and their keys. Returns the indices of the relinked rows."""
        relinked = step.apply_to(self.rows)
        stop = step.position + len(step.removed)
        self.keys[step.position : stop] = row_keys(self.run, step.added)
        for index in relinked:
            [self.keys[index]] = row_keys(self.run, [self.rows[index]])
        return relinked

    def _apply(self, step: Step) -> None:
        super()._apply(step)
        elsewhere = self._splice(step)
        start = step.position
        if step.removed or step.added:
            self._summarise(start, len(step.removed), len(step.added))
        elif len(step.changes) == 1 and self.keys[start : start + 1] == [step.changes[0].key]:
            partner = self.partner(start)
            elsewhere = [start] if partner is None else [start, partner]
        else:
            changed = {change.key for change in step.changes}
            found = [index for index, key in enumerate(self.keys) if key in changed]
            count = found[-1] + 1 - found[0] if found else 0
            self._summarise(min(found, default=0), count, count)
        for index in elsewhere:
            self._summarise(index, 1, 1)

    def _summarise(self, start: int, old: int, new: int) -> None:
        """Tell the overview that `old` rows from `start` on have become `new` rows."""
        judgements = list(map(self.judgement_of, self.keys[start : start + new]))
        self.overview.splice(start, old, self.rows[start : start + new], judgements)

    def partner(self, index: int) -> int | None:
        """The index of the other row of moved text. None if this row is not one."""
        return partner_index(self.rows, index)

    def _rebased(self, step: Step, anchor: Key) -> Step:
        step = super()._rebased(step, anchor)
        if step.action == "accept" and not {c.key for c in step.changes} <= set(self.keys):
            raise Overtaken
        self._check(step)
        return step

    @cached_property
    def _engine_set(self) -> frozenset[Key]:
        return frozenset(self.engine_keys)

    def is_handmade(self, index: int) -> bool:
        """Whether the reviewer, and not an engine, put this row together."""
        return self.rows[index].confidence is None and self.keys[index] not in self._engine_set

    def index_of(self, row: Row) -> int | None:
        """Where a row with this text stands now, if one does."""
        side = row.side
        for index in range(locate(self.rows, side, row[side][0].start), len(self.rows)):
            if self.rows[index].extent == row.extent:
                return index
            if not self.rows[index].overlaps(row):
                break
        return None

    def group(self) -> Step | None:
        """Group DTW cells that share a sentence, as must be done before any correction."""
        if self.run.method != "dtw-merge" or not (step := group_cells(self.rows)):
            return None
        return self.take(step)

    def correct(self, step: Step, *, inspected: bool = True) -> Step:
        """Take a step from `edits`, with the verdicts that it implies on the engine's rows.

        A re-alignment is not `inspected`: it moves rows that nobody has read.
        """
        self._check(step)
        step = without_loose_links(self.rows, step)
        step = step._replace(
            added=[self._with_engine_scores(row) for row in step.added],
            relinked=[(row, self._with_engine_scores(new)) for row, new in step.relinked],
        )
        return self.take(step._replace(changes=self._implied(step, inspected)))

    def _check(self, step: Step) -> None:
        """Refuse a step that was made for other rows than these, or moves a confirmed one."""
        if self.rows[step.position : step.position + len(step.removed)] != list(step.removed):
            raise Overtaken
        if any(
            (index := self.index_of(row)) is None or self.rows[index] != row
            for row, _ in step.relinked
        ):
            raise Overtaken
        if step.action == "group":
            return
        staying = set(row_keys(self.run, step.added))
        for index in range(step.position, step.position + len(step.removed)):
            judgement = self.judgement(index)
            confirmed = judgement.verdict == "correct" and judgement.inspected
            if step.action == "realign":
                confirmed = judgement.accepted
            if confirmed and self.keys[index] not in staying:
                raise Confirmed(index)

    def _engine_rows_under(self, row: Row) -> list[int]:
        found = (locate(self.engine, side, row[side][0].start) for side in SIDES if row[side])
        return [index for index in found if index < len(self.engine)]

    def _with_engine_scores(self, row: Row) -> Row:
        """A row that is put back as the engine had it gets its scores back."""
        for index in self._engine_rows_under(row):
            engine = self.engine[index]
            same = (engine.extent, engine.partner) == (row.extent, row.partner)
            if same and row.confidence is None:
                return row._replace(similarity=engine.similarity, confidence=engine.confidence)
        return row

    def _implied(self, step: Step, inspected: bool) -> list[Change]:
        removed = set(self.keys[step.position : step.position + len(step.removed)])
        removed.update(row_keys(self.run, (row for row, _ in step.relinked)))
        rows = (*step.removed, *step.added, *(row for row, _ in step.relinked))
        touched = {i for row in rows for i in self._engine_rows_under(row)}
        changes = []
        # The two rows of moved text have one key.
        for key, index in {self.engine_keys[i]: i for i in sorted(touched)}.items():
            before = self.judgement_of(key)
            newly_corrected = inspected and key in removed and not before.inspected
            if not newly_corrected and (before.basis != "correction" or not before.verdict):
                continue
            verdict = _fate(self.engine[index], self._after(step, self.engine[index]))
            if verdict != before.verdict and (verdict or before.basis == "correction"):
                changes.append(Change(key, before, before.revised(verdict, "correction")))
        return changes

    def _after(self, step: Step, row: Row) -> list[Row]:
        """The rows that will hold `row`'s text after the step, with some others around them."""
        ends = [
            locate(self.rows, side, offset)
            for side in SIDES
            if row[side]
            for offset in (row[side][0].start, row[side][-1].end - 1)
        ]
        stop = step.position + len(step.removed)
        low, high = min(ends), max(ends) + 1
        rows = [
            *self.rows[low : min(step.position, high)],
            *step.added,
            *self.rows[max(stop, low) : high],
        ]
        relinked = dict(step.relinked)
        return [relinked.get(row, row) for row in rows]


def _fate(engine: Row, rows: Sequence[Row]) -> Verdict | None:
    """Coarse if the row was only split into pairs, None if it stands, and otherwise wrong."""
    parts = [row for row in rows if row.overlaps(engine)]
    whole = Row(sum((row.a for row in parts), ()), sum((row.b for row in parts), ()))
    if whole.extent != engine.extent:
        return "wrong"
    if len(parts) == 1:
        return None if parts[0].partner == engine.partner else "wrong"
    return "coarse" if all(row.a and row.b for row in parts) else "wrong"
