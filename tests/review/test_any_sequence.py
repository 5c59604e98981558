"""Whatever a reviewer does, no sentence is lost, and all of it can be undone."""

from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from alignments import store_documents, store_run
from textalign.errors import TextAlignError
from textalign.model.rows import locate
from textalign.model.verdicts import VERDICTS, row_keys
from textalign.progress import Progress
from textalign.review import edits
from textalign.review.realign import Pin, plan_realignment
from textalign.review.workbench import Confirmed, Workbench
from textalign.store.corpus import Corpus

numbers, sides = st.integers(0, 50), st.sampled_from([0, 1])


class Reviewing(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        self.corpus = Corpus(Path(self.folder.name, "corpus.db"), create=True)
        self.bench = Workbench(
            self.corpus, store_run(self.corpus, store_documents(self.corpus)), "me"
        )
        self.states = [self.state()]
        self.applied = 0
        self.judged = {}

    def state(self):
        return list(self.bench.rows), dict(self.bench.judgements)

    def texts(self, index):
        sides = zip(self.bench.rows[index].pairing, self.bench.documents, strict=True)
        return [span and span.of(document.text) for span, document in sides]

    def attempt(self, act, *, refused=False):
        """Take a step. It is refused if, and only if, the test has worked out that it must be."""
        if refused:
            with pytest.raises(TextAlignError):
                act()
        else:
            act()
            self.applied += 1
            self.states[self.applied :] = [self.state()]
        assert self.bench.history.applied() == self.applied

    def edit(self, make, *, impossible):
        """Make a correction. Only a confirmed row that would change can stop a possible one."""
        if impossible:
            self.attempt(lambda: make(self.bench.rows), refused=True)
            return
        step = make(self.bench.rows)
        changing = set(row_keys(self.bench.run, step.removed)) - set(
            row_keys(self.bench.run, step.added)
        )
        said = map(self.bench.judgement_of, changing)
        confirmed = any(j.verdict == "correct" and j.inspected for j in said)
        self.attempt(lambda: self.bench.correct(step), refused=confirmed)

    def row(self, number):
        return number % len(self.bench.rows)

    @rule(number=numbers, verdict=st.sampled_from([*VERDICTS, None]))
    def judge(self, number, verdict):
        self.judged[self.bench.keys[self.row(number)]] = self.texts(self.row(number))
        before = self.bench.judgement(self.row(number))
        if (before.verdict, before.basis) != (verdict, "read"):
            self.attempt(lambda: self.bench.judge(self.row(number), verdict))
        assert self.bench.judgement(self.row(number)).verdict == verdict

    @rule(number=numbers, note=st.sampled_from(["", "要確認"]))
    def annotate(self, number, note):
        self.attempt(lambda: self.bench.annotate(self.row(number), note))

    @rule(number=numbers)
    def accept(self, number):
        indices = range(len(self.bench.rows))[self.row(number) :][:2]
        judged = all(self.bench.judgement(index).verdict for index in indices)
        self.attempt(lambda: self.bench.accept(indices), refused=judged)

    @rule(number=numbers, count=st.integers(2, 3))
    def merge(self, number, count):
        index = self.row(number)
        too_few = index + count > len(self.bench.rows)
        self.edit(lambda rows: edits.merge(rows, index, count), impossible=too_few)

    @rule(number=numbers)
    def split(self, number):
        index, texts = self.row(number), [document.text for document in self.bench.documents]
        row = self.bench.rows[index]
        cut = edits.likeliest_cut(row, *texts)
        self.edit(lambda rows: edits.split(rows, index, *cut), impossible=len(row.a + row.b) == 1)

    @rule(number=numbers, side=sides, down=st.booleans())
    def move(self, number, side, down):
        index, rows = self.row(number), self.bench.rows
        at_edge = index == (len(rows) - 1 if down else 0)
        self.edit(
            lambda rows: edits.move(rows, index, side, down=down),
            impossible=at_edge or not rows[index][side],
        )

    @rule(number=numbers, side=sides, which=numbers)
    def make_gap(self, number, side, which):
        row = self.bench.rows[index := self.row(number)]
        if count := len(row[side]):
            self.edit(
                lambda rows: edits.make_gap(rows, index, side, which % count),
                impossible=len(row.a + row.b) == 1 or 0 < which % count < count - 1,
            )

    @rule(number=numbers, side=sides, which=numbers)
    def join_sentences(self, number, side, which):
        if count := len(self.bench.rows[index := self.row(number)][side]):
            self.edit(
                lambda rows: edits.join_sentences(rows, index, side, which % count),
                impossible=count < 2,
            )

    @rule(side=sides, at=st.integers(1, 38))
    def split_sentence(self, side, at):
        text, rows = self.bench.documents[side].text, self.bench.rows
        self.edit(
            lambda rows: edits.split_sentence(rows, locate(rows, side, at), side, at, text),
            impossible=any(span.start == at for row in rows for span in row[side]),
        )

    @rule(number=numbers, other=numbers)
    def link(self, number, other):
        gaps = [index for index, row in enumerate(self.bench.rows) if row.is_gap]
        if gaps:
            i, j = gaps[number % len(gaps)], gaps[other % len(gaps)]
            same_side = self.bench.rows[i].side == self.bench.rows[j].side
            if same_side or not self.bench.judgement(j).accepted:
                self.edit(lambda rows: edits.link(rows, i, j), impossible=same_side)

    @rule(number=numbers)
    def unlink(self, number):
        index = self.row(number)
        is_moved = self.bench.rows[index].partner
        self.edit(lambda rows: edits.unlink(rows, index), impossible=not is_moved)

    @rule(number=numbers, other=st.none() | numbers)
    def realign(self, number, other):
        a, b = ([span for row in self.bench.rows for span in row[side]] for side in (0, 1))
        pin = None if other is None else Pin(a[number % len(a)], b[other % len(b)])
        confirmed = {k for k in self.bench.keys if self.bench.judgement_of(k).accepted}
        try:
            plan = plan_realignment(self.bench, self.row(number), pin)
        except Confirmed as refusal:
            assert self.bench.keys[refusal.index] in confirmed
            return
        if step := plan.compute(None, Progress()):
            self.attempt(lambda: self.bench.correct(step, inspected=False))
        assert not pin or any(pin.a in row.a and pin.b in row.b for row in self.bench.rows)
        assert confirmed <= set(self.bench.keys)

    @rule(undo=st.booleans())
    def travel(self, undo):
        if 0 <= (target := self.applied + (-1 if undo else 1)) < len(self.states):
            self.bench.travel(undo=undo)
            self.applied = target

    @rule()
    def restart(self):
        self.bench = Workbench(self.corpus, self.bench.run, "me")

    @invariant()
    def every_character_is_in_one_row_in_order(self):
        for side, document in enumerate(self.bench.documents):
            spans = [span for row in self.bench.rows for span in row[side]]
            assert "".join(span.of(document.text) for span in spans) == document.text
        assert all(row.a or row.b for row in self.bench.rows)

    @invariant()
    def moved_rows_name_each_other(self):
        for index, row in enumerate(self.bench.rows):
            if row.partner:
                assert self.bench.partner(self.bench.partner(index)) == index
                assert self.bench.keys[self.bench.partner(index)] == self.bench.keys[index]

    @invariant()
    def the_state_is_that_of_the_standing_steps(self):
        bench = self.bench
        assert self.state() == self.states[self.applied]
        assert bench.keys == row_keys(bench.run, bench.rows)
        for verdict in VERDICTS:
            expected = [bench.judgement_of(key).verdict == verdict for key in bench.keys]
            assert bench.overview.having(verdict).tolist() == expected

    @invariant()
    def a_verdict_is_on_the_text_that_was_judged(self):
        for index in range(len(self.bench.rows)):
            if self.bench.judgement(index).verdict and self.bench.judgement(index).basis == "read":
                assert self.judged[self.bench.keys[index]] == self.texts(index)

    def teardown(self):
        for _ in range(self.applied):
            self.bench.travel(undo=True)
        self.restart()
        assert self.state() == self.states[0]
        self.corpus.close()
        self.folder.cleanup()


TestReviewing = Reviewing.TestCase
TestReviewing.settings = settings(max_examples=60, stateful_step_count=30)
