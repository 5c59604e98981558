"""Two people edit, revise, correct, undo and merge in any order, and no work goes astray."""

import shutil
import sqlite3
from collections import Counter
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, rule

from alignments import dump, store_documents, store_run
from textalign.model.documents import Draft
from textalign.model.rows import sentences_in
from textalign.model.verdicts import sides_of
from textalign.operations.merging import merge_corpus
from textalign.operations.revising import plan_edition, take_edition
from textalign.progress import Progress
from textalign.review import edits
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus
from textalign.store.documents import load_document
from textalign.store.history import reviewers_of
from textalign.store.runs import all_runs
from textalign.store.verdicts import load_reopened, load_verdicts

numbers, sides, people = st.integers(0, 50), st.sampled_from([0, 1]), st.sampled_from([0, 1])
NEW_SENTENCES = ["鐘が鳴る。", "船が港を出た。", "雪になった。", "誰も来ない。"]


class Project(RuleBasedStateMachine):
    """Each verdict is given a note of its own, by which it can be found wherever it goes."""

    def __init__(self):
        super().__init__()
        self.folder = TemporaryDirectory()
        paths = [Path(self.folder.name, f"{name}.db") for name in ("ours", "theirs")]
        with Corpus(paths[0], create=True) as corpus:
            run = store_run(corpus, store_documents(corpus))
        shutil.copy(*paths)
        self.benches = [Workbench(Corpus(path), run, "default") for path in paths]
        for bench in self.benches:
            bench.corpus.read("PRAGMA synchronous = OFF")
        self.seen = {}
        self.marks = 0

    def notes(self, person):
        corpus = self.benches[person].corpus
        standing = [j for mine in load_verdicts(corpus).values() for j in mine.values()]
        reopened = [e.judgement for mine in load_reopened(corpus).values() for e in mine]
        return {j.note for j in standing + reopened if j.note}

    def words(self, corpus, key):
        return [span.of(load_document(corpus, id_).text) for id_, span in sides_of(key)]

    def pick(self, person, number):
        bench = self.benches[person]
        bench.refresh()
        return bench, number % len(bench.rows)

    @rule(person=people, number=numbers, verdict=st.sampled_from(["coarse", "wrong"]))
    def judge(self, person, number, verdict):
        bench, index = self.pick(person, number)
        self.marks += 1
        self.seen[f"note {self.marks}"] = [self.words(bench.corpus, bench.keys[index])]
        bench.annotate(index, f"note {self.marks}")
        bench.judge(index, verdict)

    @rule(person=people, number=numbers, side=sides, ending=st.booleans())
    def edit(self, person, number, side, ending):
        bench, index = self.pick(person, number)
        if sentences := bench.rows[index][side]:
            old, note = sentences[0].of(bench.documents[side].text), bench.judgement(index).note
            before = self.notes(person)
            bench.edit_text(
                index, side, sentences[0], old + "！" if ending else "今" + old[1:] + "」"
            )
            assert self.notes(person) == before
            if note:
                [change] = bench.history.step(bench.history.applied() - 1).changes
                self.seen[note].append(self.words(bench.corpus, change.key))

    def revised(self, bench, side, number, how):
        document = bench.documents[side]
        parts = [span.of(document.text) for span in sentences_in(bench.rows, side)]
        at = number % len(parts)
        if how == "drop" and len(parts) > 2:
            del parts[at]
        elif how == "reword":
            parts[at] = "また" + parts[at]
        else:
            parts.insert(at, NEW_SENTENCES[number % 4])
        edition = Draft(title="", text="".join(parts))
        return plan_edition(bench.corpus, document, edition, None, Progress())

    @rule(person=people, number=numbers, side=sides, how=st.sampled_from(["drop", "reword", "add"]))
    def revise(self, person, number, side, how):
        bench, _ = self.pick(person, number)
        before, plan = self.notes(person), self.revised(bench, side, number, how)
        judged = Counter(
            tuple(self.words(bench.corpus, key))
            for key in bench.keys
            if bench.judgement_of(key).note and not plan.change.alters(key)
        )
        take_edition(bench.corpus, plan)
        bench.refresh()
        assert self.notes(person) == before
        shown = (key for key in bench.keys if bench.judgement_of(key).note)
        assert judged <= Counter(tuple(self.words(bench.corpus, key)) for key in shown)

    @rule(person=people, number=numbers, how=st.sampled_from(["merge", "split", "join", "link"]))
    def correct(self, person, number, how):
        bench, index = self.pick(person, number)
        rows, row = bench.rows, bench.rows[index]
        gaps = [i for i, other in enumerate(rows) if other.is_gap and other.side != row.side]
        if how == "merge" and index + 1 < len(rows):
            bench.correct(edits.merge(rows, index))
        elif how == "split" and len(row.a + row.b) > 1:
            bench.correct(edits.split(rows, index, min(len(row.a), 1), int(not row.a)))
        elif how == "join" and len(row.a) > 1:
            bench.correct(edits.join_sentences(rows, index, 0, 0))
        elif how == "link" and row.is_gap and gaps:
            bench.correct(edits.link(rows, index, gaps[0]))

    @rule(person=people, undo=st.booleans())
    def travel(self, person, undo):
        bench, _ = self.pick(person, 0)
        if bench.history.step(bench.history.applied() - undo):
            bench.travel(undo=undo)

    @rule(person=people)
    def merge(self, person):
        corpus, other = self.benches[person].corpus, self.benches[1 - person].corpus
        before = self.notes(person)
        own = {j.note for j in load_verdicts(corpus).get("default", {}).values() if j.note}
        fresh = {note for note in self.notes(1 - person) if note not in str(dump(corpus))}
        merge_corpus(corpus, other.path, Progress())
        assert own | fresh <= self.notes(person)
        # A colleague may have rewritten a note that an earlier merge brought.
        assert all(note in str(dump(corpus)) for note in before)
        once = dump(corpus)
        merge_corpus(corpus, other.path, Progress())
        assert dump(corpus) == once

    @rule(person=people, number=numbers, statements=st.integers(2, 30))
    def die_while_revising(self, person, number, statements):
        bench, _ = self.pick(person, number)
        plan, before = self.revised(bench, 0, number, "add"), dump(bench.corpus)
        connection, left = bench.corpus.connection, iter(range(statements))
        connection.set_trace_callback(lambda _: next(left, None) is None and connection.interrupt())
        with pytest.raises(sqlite3.OperationalError, match="interrupted"):
            take_edition(bench.corpus, plan)
        connection.set_trace_callback(None)
        with Corpus(bench.corpus.path, verify=False) as reopened:
            assert dump(reopened) == before
        connection.rollback()

    @invariant()
    def every_sentence_is_in_exactly_one_row(self):
        for corpus in (bench.corpus for bench in self.benches):
            [run] = all_runs(corpus)
            for name in ["nobody", *reviewers_of(corpus, run.id)]:
                bench = Workbench(corpus, run, name)
                for side, document in enumerate(bench.documents):
                    spans = [span for row in bench.rows for span in row[side]]
                    assert "".join(span.of(document.text) for span in spans) == document.text
                    assert all(span.start < span.end for span in spans)
                for index, row in enumerate(bench.rows):
                    assert not row.partner or bench.partner(bench.partner(index)) == index

    @invariant()
    def a_verdict_stands_only_on_words_that_its_reviewer_saw(self):
        for corpus in (bench.corpus for bench in self.benches):
            for judgements in load_verdicts(corpus).values():
                for key, judgement in judgements.items():
                    if judgement.note:
                        assert self.words(corpus, key) in self.seen[judgement.note]

    def teardown(self):
        for bench in self.benches:
            bench.corpus.close()
        self.folder.cleanup()


TestProject = Project.TestCase
TestProject.settings = settings(max_examples=40, stateful_step_count=20)
