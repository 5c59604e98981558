"""The review of a sentence run, whose rows can be corrected as well as judged."""

from collections.abc import Iterable, Sequence
from functools import cached_property

from textalign.errors import TextAlignError
from textalign.model.rows import Row, rows_of
from textalign.model.steps import Change, Step
from textalign.model.verdicts import Key, Verdict, key_of
from textalign.review.edits import SIDES, SideIndex, group_cells, locate
from textalign.review.overview import Overview
from textalign.review.session import Overtaken, Review
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import load_document
from textalign.store.runs import Run


class Confirmed(TextAlignError):
    """A correction would move the confirmed row at `index`."""

    def __init__(self, index: int) -> None:
        super().__init__(f"Row {index + 1} is confirmed, and would have to change.")
        self.index = index


def row_keys(run: Run, rows: Iterable[Row]) -> list[Key]:
    a_id, b_id = run.documents
    return [key_of(a_id, a, b_id, b) for a, b in (row.extent for row in rows)]


def engine_rows(corpus: Corpus, run: Run) -> list[Row]:
    alignment = load_alignment(corpus, run.id)
    return rows_of(alignment.beads, alignment.a, alignment.b)


def corrected(rows: Sequence[Row], corrections: Iterable[Step]) -> list[Row]:
    rows = list(rows)
    for step in corrections:
        step.apply_to(rows)
    return rows


class Workbench(Review):
    """`rows` are the reviewer's; `engine` are the engine's, which never change."""

    def __init__(self, corpus: Corpus, run: Run, reviewer: str) -> None:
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

    def _splice(self, step: Step) -> None:
        step.apply_to(self.rows)
        stop = step.position + len(step.removed)
        self.keys[step.position : stop] = row_keys(self.run, step.added)

    def _apply(self, step: Step) -> None:
        super()._apply(step)
        self._splice(step)
        start = step.position
        if step.removed:
            old, new = len(step.removed), len(step.added)
        else:
            old = new = 1 if step.action != "accept" else len(self.rows) - start
        judgements = list(map(self.judgement_of, self.keys[start : start + new]))
        self.overview.splice(start, old, self.rows[start : start + new], judgements)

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
        side: SideIndex = 0 if row.a else 1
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
        step = step._replace(added=[self._with_engine_scores(row) for row in step.added])
        return self.take(step._replace(changes=self._implied(step, inspected)))

    def _check(self, step: Step) -> None:
        """Refuse a step that was made for other rows than these, or moves a confirmed one."""
        if self.rows[step.position : step.position + len(step.removed)] != list(step.removed):
            raise Overtaken
        if step.action == "group":
            return
        staying = set(row_keys(self.run, step.added))
        for index in range(step.position, step.position + len(step.removed)):
            judgement = self.judgement(index)
            confirmed = judgement.verdict == "correct" and judgement.inspected
            if step.action == "re-align":
                confirmed = judgement.accepted
            if confirmed and self.keys[index] not in staying:
                raise Confirmed(index)

    def _engine_rows_under(self, row: Row) -> list[int]:
        found = (locate(self.engine, side, row[side][0].start) for side in SIDES if row[side])
        return [index for index in found if index < len(self.engine)]

    def _with_engine_scores(self, row: Row) -> Row:
        """A row that is put back as the engine had it gets its scores back."""
        for index in self._engine_rows_under(row):
            if row.confidence is None and (engine := self.engine[index]).extent == row.extent:
                return Row(row.a, row.b, engine.similarity, engine.confidence)
        return row

    def _implied(self, step: Step, inspected: bool) -> list[Change]:
        removed = set(self.keys[step.position : step.position + len(step.removed)])
        touched = {i for row in (*step.removed, *step.added) for i in self._engine_rows_under(row)}
        changes = []
        for index in sorted(touched):
            key = self.engine_keys[index]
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
        return [
            *self.rows[min(ends) : step.position],
            *step.added,
            *self.rows[stop : max(ends) + 1],
        ]


def _fate(engine: Row, rows: Sequence[Row]) -> Verdict | None:
    """Coarse if the row was only split into pairs, None if it stands, and otherwise wrong."""
    parts = [row for row in rows if row.overlaps(engine)]
    whole = Row(sum((row.a for row in parts), ()), sum((row.b for row in parts), ()))
    if whole.extent != engine.extent:
        return "wrong"
    if len(parts) == 1:
        return None
    return "wrong" if any(row.is_gap for row in parts) else "coarse"
