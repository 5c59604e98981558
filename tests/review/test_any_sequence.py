"""Whatever a reviewer does, no sentence is lost, and all of it can be undone."""

from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from alignments import store_documents, store_run
from textalign.errors import TextAlignError
from textalign.model.verdicts import VERDICTS
from textalign.progress import Progress
from textalign.review import edits
from textalign.review.realign import Pin, plan_realignment
from textalign.review.workbench import Workbench, row_keys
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
        sides = zip(self.bench.rows[index].extent, self.bench.documents, strict=True)
        return [span and span.of(document.text) for span, document in sides]

    def attempt(self, act):
        with suppress(TextAlignError):
            act()
        if self.bench.history.applied() > self.applied:
            self.applied += 1
            self.states[self.applied :] = [self.state()]

    def edit(self, make):
        self.attempt(lambda: self.bench.correct(make(self.bench.rows)))

    def row(self, number):
        return number % len(self.bench.rows)

    @rule(number=numbers, verdict=st.sampled_from([*VERDICTS, None]))
    def judge(self, number, verdict):
        self.judged[self.bench.keys[self.row(number)]] = self.texts(self.row(number))
        self.attempt(lambda: self.bench.judge(self.row(number), verdict))

    @rule(number=numbers, note=st.sampled_from(["", "要確認"]))
    def annotate(self, number, note):
        self.attempt(lambda: self.bench.annotate(self.row(number), note))

    @rule(number=numbers)
    def accept(self, number):
        self.attempt(lambda: self.bench.accept(range(len(self.bench.rows))[self.row(number) :][:2]))

    @rule(number=numbers)
    def merge(self, number):
        self.edit(lambda rows: edits.merge(rows, self.row(number)))

    @rule(number=numbers)
    def split(self, number):
        index, texts = self.row(number), [document.text for document in self.bench.documents]
        self.edit(lambda rows: edits.split(rows, index, *edits.likeliest_cut(rows[index], *texts)))

    @rule(number=numbers, side=sides, down=st.booleans())
    def move(self, number, side, down):
        self.edit(lambda rows: edits.move(rows, self.row(number), side, down=down))

    @rule(
        number=numbers,
        side=sides,
        which=numbers,
        edit=st.sampled_from(["make_gap", "join_sentences"]),
    )
    def on_sentence(self, number, side, which, edit):
        if count := len(self.bench.rows[self.row(number)][side]):
            self.edit(
                lambda rows: getattr(edits, edit)(rows, self.row(number), side, which % count)
            )

    @rule(side=sides, at=st.integers(1, 38))
    def split_sentence(self, side, at):
        text = self.bench.documents[side].text
        self.edit(
            lambda rows: edits.split_sentence(rows, edits.locate(rows, side, at), side, at, text)
        )

    @rule(number=numbers, other=st.none() | numbers)
    def realign(self, number, other):
        a, b = ([span for row in self.bench.rows for span in row[side]] for side in (0, 1))
        pin = None if other is None else Pin(a[number % len(a)], b[other % len(b)])
        confirmed = {k for k in self.bench.keys if self.bench.judgement_of(k).accepted}

        def act():
            if step := plan_realignment(self.bench, self.row(number), pin).compute(
                None, Progress()
            ):
                self.bench.correct(step, inspected=False)
            assert not pin or any(pin.a in row.a and pin.b in row.b for row in self.bench.rows)

        self.attempt(act)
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
