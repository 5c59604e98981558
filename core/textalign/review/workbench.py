"""The review of a sentence run, whose rows can be corrected as well as judged."""

from textalign.errors import TextAlignError
from textalign.model.revisions import Reopened
from textalign.model.rows import Row, SideIndex, locate, partner_index
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span
from textalign.model.steps import Change, Rewrite, Step
from textalign.model.verdicts import UNJUDGED, Key, row_keys
from textalign.review.edits import group_cells, without_loose_links
from textalign.review.implied import engine_rows_under, implied_changes
from textalign.review.overview import Overview
from textalign.review.reopened import ReopenedRows
from textalign.review.session import Overtaken, Review
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import load_document
from textalign.store.revisions import revision_numbers
from textalign.store.runs import load_run_of
from textalign.store.verdicts import load_reopened
from textalign.wording import tr


class Confirmed(TextAlignError):
    """A correction would move the confirmed row at `index`."""

    def __init__(self, index: int) -> None:
        super().__init__(
            tr("Row {number} is confirmed, and would have to change.", number=index + 1)
        )
        self.index = index


def engine_rows(corpus: Corpus, run: AlignmentRun) -> list[Row]:
    return load_alignment(corpus, run.id).rows()


class Workbench(Review):
    """`rows` are the reviewer's; `engine` are the engine's, which no step changes."""

    run: AlignmentRun

    def __init__(self, corpus: Corpus, run: AlignmentRun, reviewer: str) -> None:
        with corpus.reading():
            self._load_run(corpus, run)
            super().__init__(corpus, run, reviewer, [])

    def _load_run(self, corpus: Corpus, run: AlignmentRun) -> None:
        self.documents = tuple(load_document(corpus, id_) for id_ in run.documents)
        self.engine = engine_rows(corpus, run)
        self.engine_keys = row_keys(run, self.engine)
        self._engine_set = frozenset(self.engine_keys)

    def _load(self) -> None:
        with self.corpus.reading():
            present = revision_numbers(self.corpus)
            if any(present.get(d.id, 0) != d.revision for d in self.documents):
                self.run = load_run_of(self.corpus, self.run.id, AlignmentRun)
                self._load_run(self.corpus, self.run)
            self._revisions = present
            super()._load()
            corrections = self.history.corrections()
            reopened = load_reopened(self.corpus, self.run, self.reviewer).get(self.reviewer, [])
        self._reopened = ReopenedRows(self.run, reopened)
        self.rows, self.keys = list(self.engine), list(self.engine_keys)
        for step in corrections:
            self._splice(step)
        self.overview = Overview()
        self._summarise(0, 0, len(self.rows))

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
        rows = self.rows[start : start + new]
        self.overview.splice(start, old, rows, judgements, self._reopened.among(rows))

    def reopened(self, index: int) -> Reopened | None:
        """For a row that awaits a verdict again, the one that it had before its words changed.

        Its `seen` texts are in the order A, B.
        """
        return None if self.judgement(index).verdict else self._reopened.of(self.rows[index])

    def edit_text(self, index: int, side: SideIndex, sentence: Span, words: str) -> Step:
        """Give one of a row's sentences other words, in the document and so in all its runs.

        The reviewer sees the new words, and keeps their own verdict on this row. All other
        verdicts on the sentence are reopened.
        """
        document, words = self.documents[side], words.strip()
        if not words:
            raise TextAlignError(tr("A sentence cannot be left empty."))
        if words == sentence.of(document.text):
            raise TextAlignError(tr("The sentence is as it was."))
        if any(character == "\0" or "\ud800" <= character <= "\udfff" for character in words):
            raise TextAlignError(tr("The sentence holds something that is not a character."))
        key, shown = self.keys[index], self._revisions
        rewrite = Rewrite(document.id, sentence, sentence.of(document.text), words)
        with self.corpus.writing():
            self.refresh()
            self._require_texts(shown, [key])
            own = self.judgement_of(key)
            if not (change := self._rewrite(rewrite)):
                raise Overtaken
            key = change.key(key)
            now = self._stored_judgements().get(key, UNJUDGED)
            step = Step(
                "edit_text",
                index,
                changes=[Change(key, now, own)] if own not in (now, UNJUDGED) else [],
                rewrite=rewrite._replace(span=change.span(sentence)),
            )
            stamp = self._store(step)
        return self._show(step, stamp)

    def partner(self, index: int) -> int | None:
        """The index of the other row of moved text. None if this row is not one."""
        return partner_index(self.rows, index)

    def _rebased(self, step: Step, anchor: Key) -> Step:
        step = super()._rebased(step, anchor)
        if step.action == "accept" and not {c.key for c in step.changes} <= set(self.keys):
            raise Overtaken
        self._check(step)
        return step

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
        changes = implied_changes(
            self.run, self.engine, self.rows, step, self.judgement_of, inspected=inspected
        )
        return self.take(step._replace(changes=changes))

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
        elsewhere = [self.index_of(row) or 0 for row, _ in step.relinked]
        for index in (*range(step.position, step.position + len(step.removed)), *elsewhere):
            judgement = self.judgement(index)
            confirmed = judgement.verdict == "correct" and judgement.inspected
            if step.action == "realign":
                confirmed = judgement.accepted
            if confirmed and self.keys[index] not in staying:
                raise Confirmed(index)

    def _with_engine_scores(self, row: Row) -> Row:
        """A row that is put back as the engine had it gets its scores back."""
        for engine in engine_rows_under(self.engine, row):
            same = (engine.extent, engine.partner) == (row.extent, row.partner)
            if same and row.confidence is None:
                return row._replace(similarity=engine.similarity, confidence=engine.confidence)
        return row
