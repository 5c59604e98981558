"""One reviewer's work on one run: verdicts, notes, undo and redo."""

from collections.abc import Iterable

from textalign.errors import TextAlignError
from textalign.model.revisions import Cause, Edit
from textalign.model.runs import Run
from textalign.model.steps import Change, Rewrite, Step
from textalign.model.verdicts import UNJUDGED, Judgement, Key, Verdict, sides_of
from textalign.review.revising.change import TextChange, same_words
from textalign.review.revising.plan import plan_change, store_change
from textalign.store.corpus import Corpus
from textalign.store.documents import load_document, load_documents
from textalign.store.history import History, review_stamp
from textalign.store.revisions import load_revisions, revision_numbers
from textalign.store.verdicts import load_verdicts, save_verdicts
from textalign.text.offsets import OffsetMap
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
        self._revisions = revision_numbers(corpus)
        """The revisions of the texts that `keys` point into."""
        self._load()

    def _load(self) -> None:
        self.judgements = self._stored_judgements()

    def _stored_judgements(self) -> dict[Key, Judgement]:
        return load_verdicts(self.corpus, self.run, self.reviewer).get(self.reviewer, {})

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
            key = self._in_present_texts(key)
            self.refresh()
            before = self.judgement_of(key)
            change = Change(key, before, before.revised(before.verdict, before.basis, note))
            step = Step("note", self.keys.index(key) if key in self.keys else 0, changes=[change])
            stamp = self._store(step)
        return self._show(step, stamp)

    def _in_present_texts(self, key: Key) -> Key:
        spans = []
        for id_, span in sides_of(key):
            for revision in load_revisions(self.corpus, id_)[self._revisions.get(id_, 0) :]:
                span = OffsetMap(revision.edits).span(span)
            spans.append(span)
        return (key[0], key[1], *spans[0], *spans[1])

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
        anchor, shown = self.keys[step.position], self._revisions
        with self.corpus.writing():
            changed = self.refresh()
            self._require_texts(shown, [anchor, *(change.key for change in step.changes)])
            if changed:
                step = self._rebased(step, anchor)
            stamp = self._store(step)
        return self._show(step, stamp)

    def _require_texts(self, shown: dict[int, int], keys: Iterable[Key]) -> None:
        """Refuse a step on texts that have been changed since the reviewer was shown them."""
        present = revision_numbers(self.corpus)
        if any(present.get(id_) != shown.get(id_) for key in keys for id_ in key[:2]):
            if self._revisions is not shown:
                raise Overtaken
            raise TextAlignError(tr("This text has been changed. Open the run again to see it."))

    def travel(self, *, undo: bool) -> Step:
        """Undo or redo one step, and return what that did."""
        with self.corpus.writing():
            if self.refresh():
                raise Overtaken
            applied = self.history.applied()
            if not (step := self.history.step(applied - undo)):
                raise TextAlignError(tr("Nothing to undo.") if undo else tr("Nothing to redo."))
            step = step.inverse() if undo else step
            self.history.set_applied(applied - 1 if undo else applied + 1)
            # An edit's verdict is on the edited words: it goes before them, and comes after them.
            if step.rewrite and not undo and (change := self._rewrite(step.rewrite)):
                step = step._replace(changes=list(map(change.verdict_change, step.changes)))
            step = step._replace(changes=self._still_possible(step))
            save_verdicts(self.corpus, self.reviewer, step.changes)
            if step.rewrite and undo:
                self._rewrite(step.rewrite)
            stamp = review_stamp(self.corpus, self.reviewer)
        return self._show(step, stamp)

    def _still_possible(self, step: Step) -> list[Change]:
        """A verdict or a text that was changed since the step is later work, and is left alone."""
        judgements = self._stored_judgements() if step.rewrite else self.judgements
        changes = [c for c in step.changes if judgements.get(c.key, UNJUDGED) == c.before]
        ids = {id_ for change in changes if change.seen for id_ in change.key[:2]}
        texts = {d.id: d.text for d in load_documents(self.corpus, list(ids), structure=False)}
        return [
            change
            for change in changes
            if not change.seen
            or same_words(change.seen, [span.of(texts[id_]) for id_, span in sides_of(change.key)])
        ]

    def _rewrite(self, rewrite: Rewrite, cause: Cause = "edit") -> TextChange | None:
        """Change the words of a document, unless they are no longer those that it expects."""
        document = load_document(self.corpus, rewrite.document_id)
        if rewrite.span.of(document.text) != rewrite.before:
            return None
        edit = Edit(rewrite.span.start, rewrite.before, rewrite.after)
        change = TextChange(self.corpus, document, [edit])
        store_change(self.corpus, plan_change(self.corpus, change), cause, self.reviewer)
        return change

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
        self.history.set_applied(applied + 1)
        save_verdicts(self.corpus, self.reviewer, step.changes)
        return review_stamp(self.corpus, self.reviewer)

    def _show(self, step: Step, stamp: tuple[object, ...]) -> Step:
        """Bring memory up to date with a step that has been committed."""
        self._stamp = stamp
        if step.rewrite:
            self._load()
        else:
            self._apply(step)
        return step

    def _apply(self, step: Step) -> None:
        for key, _, judgement, _ in step.changes:
            if judgement == UNJUDGED:
                self.judgements.pop(key, None)
            else:
                self.judgements[key] = judgement
