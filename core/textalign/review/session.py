"""One reviewer's work on one run: verdicts, notes, undo and redo."""

from collections.abc import Iterable

from textalign.errors import TextAlignError
from textalign.model.runs import Run
from textalign.model.steps import Change, Step
from textalign.model.verdicts import UNJUDGED, Judgement, Key, Verdict
from textalign.store.corpus import Corpus
from textalign.store.history import History, review_stamp
from textalign.store.verdicts import load_verdicts, save_verdicts
from textalign.wording import tr


class Overtaken(TextAlignError):
    """The step rested on something that another window has changed. Nothing was written."""

    def __init__(self) -> None:
        super().__init__(
            tr("Another window changed this meanwhile. Its work is shown now; try again.")
        )


class Review:
    """Judges the pairs that `keys` names. Memory changes only after the corpus has committed."""

    def __init__(self, corpus: Corpus, run: Run, reviewer: str, keys: list[Key]) -> None:
        self.corpus = corpus
        self.run = run
        self.reviewer = reviewer
        self.keys = keys
        self.history = History(corpus, run.id, reviewer)
        self._stamp = review_stamp(self.corpus, self.reviewer)
        self._load()

    def _load(self) -> None:
        verdicts = load_verdicts(self.corpus, self.run, self.reviewer)
        self.judgements = verdicts.get(self.reviewer, {})

    def refresh(self) -> bool:
        """Take in what the reviewer has done in another window. True if there was anything."""
        if (stamp := review_stamp(self.corpus, self.reviewer)) == self._stamp:
            return False
        self._stamp = stamp
        self._load()
        return True

    def judgement(self, index: int) -> Judgement:
        return self.judgement_of(self.keys[index])

    def judgement_of(self, key: Key) -> Judgement:
        return self.judgements.get(key, UNJUDGED)

    def judge(self, index: int, verdict: Verdict | None) -> None:
        """Give a verdict or, with None, take it back."""
        before = self.judgement(index)
        if (before.verdict, before.basis) != (verdict, "read"):
            change = Change(self.keys[index], before, before.revised(verdict, "read"))
            self.take(Step(verdict or "clear", index, changes=[change]))

    def annotate(self, index: int, note: str) -> Step:
        return self.annotate_pair(self.keys[index], note)

    def annotate_pair(self, key: Key, note: str) -> Step:
        """Save a note, whatever another window did to the pair while it was being typed."""
        with self.corpus.writing():
            self.refresh()
            before = self.judgement_of(key)
            change = Change(key, before, before.revised(before.verdict, before.basis, note))
            step = Step("note", self.keys.index(key) if key in self.keys else 0, changes=[change])
            stamp = self._store(step)
        return self._show(step, stamp)

    def accept(self, indices: Iterable[int]) -> Step:
        """Mark correct, as bulk and in one step, those of the pairs that have no verdict."""
        open_ = [index for index in indices if self.judgement(index).verdict is None]
        if not open_:
            raise TextAlignError(tr("None of those rows is without a verdict."))
        changes = [
            Change(self.keys[i], before := self.judgement(i), before.revised("correct", "bulk"))
            for i in open_
        ]
        return self.take(Step("accept", open_[0], changes=changes))

    def take(self, step: Step) -> Step:
        """Commit a new step, and return it as taken."""
        anchor = self.keys[step.position]
        with self.corpus.writing():
            if self.refresh():
                step = self._rebased(step, anchor)
            stamp = self._store(step)
        return self._show(step, stamp)

    def travel(self, *, undo: bool) -> Step:
        """Undo or redo one step, and return what that did."""
        with self.corpus.writing():
            if self.refresh():
                raise Overtaken
            applied = self.history.applied()
            if not (step := self.history.step(applied - undo)):
                raise TextAlignError(tr("Nothing to undo.") if undo else tr("Nothing to redo."))
            step = step.inverse() if undo else step
            # A verdict that was changed since, through another run, is later work: leave it.
            step = step._replace(changes=list(filter(self._holds, step.changes)))
            stamp = self._save(step, applied - 1 if undo else applied + 1)
        return self._show(step, stamp)

    def _holds(self, change: Change) -> bool:
        return self.judgement_of(change.key) == change.before

    def _rebased(self, step: Step, anchor: Key) -> Step:
        """The step for the rows as they are now, if all that it touches is as it was."""
        if anchor not in self.keys or not all(map(self._holds, step.changes)):
            raise Overtaken
        return step._replace(position=self.keys.index(anchor))

    def _store(self, step: Step) -> tuple[object, ...]:
        applied = self.history.applied()
        self.history.put(applied, step)
        return self._save(step, applied + 1)

    def _show(self, step: Step, stamp: tuple[object, ...]) -> Step:
        """Bring memory up to date with a step that has been committed."""
        self._stamp = stamp
        self._apply(step)
        return step

    def _save(self, step: Step, applied: int) -> tuple[object, ...]:
        save_verdicts(self.corpus, self.reviewer, step.changes)
        self.history.set_applied(applied)
        return review_stamp(self.corpus, self.reviewer)

    def _apply(self, step: Step) -> None:
        for key, _, judgement, _ in step.changes:
            if judgement == UNJUDGED:
                self.judgements.pop(key, None)
            else:
                self.judgements[key] = judgement
