"""One reviewer's work in another corpus, read so that it points into ours."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from textalign.model.revisions import Reopened
from textalign.model.rows import Row
from textalign.model.runs import AlignmentRun, Run
from textalign.model.steps import Change, Step, corrected
from textalign.model.verdicts import Judgement, Key, key_of, sides_of
from textalign.review.workbench import engine_rows
from textalign.store.corpus import Corpus
from textalign.store.history import History, reviewers_of
from textalign.store.runs import all_runs, load_run
from textalign.store.verdicts import load_reopened, load_verdicts


@dataclass(frozen=True)
class RunWork:
    """What the reviewer did in one run."""

    run: Run
    """Ours."""
    steps: dict[str, Step]
    """Those that stand, by their unique ids."""
    rows: list[Row] | None
    """Their rows, if they corrected any."""
    place: dict[str, Any]


@dataclass(frozen=True)
class ReviewerWork:
    name: str
    runs: list[RunWork]
    judgements: dict[Key, Judgement]
    reopened: list[Reopened]

    @property
    def steps(self) -> dict[str, Step]:
        return {uid: step for run in self.runs for uid, step in run.steps.items()}


def read_work(
    ours: Corpus, theirs: Corpus, documents: Mapping[int, int], runs: Mapping[int, int]
) -> list[ReviewerWork]:
    """Everyone's work in their corpus. The mappings give our id for each of theirs."""

    def key(old: Key) -> Key:
        (a_id, a), (b_id, b) = sides_of(old)
        return key_of(documents[a_id], a, documents[b_id], b)

    def in_order(old: Key, seen: tuple[str, str]) -> tuple[str, str]:
        return (seen[1], seen[0]) if documents[old[0]] > documents[old[1]] else seen

    def step(old: Step) -> Step:
        changes = [
            Change(key(c.key), c.before, c.after, c.seen and in_order(c.key, c.seen))
            for c in old.changes
        ]
        rewrite = old.rewrite and old.rewrite._replace(
            document_id=documents[old.rewrite.document_id]
        )
        return old._replace(changes=changes, rewrite=rewrite)

    in_runs: dict[str, list[RunWork]] = {}
    for run in (run for run in all_runs(theirs) if run.id in runs):
        for name in reviewers_of(theirs, run.id):
            history = History(theirs, run.id, name)
            standing = list(history.steps().items())[: history.applied()]
            corrections = history.corrections()
            rows = None
            if corrections and isinstance(run, AlignmentRun):
                rows = corrected(engine_rows(theirs, run), corrections)
            steps = {uid: step(old) for uid, old in standing}
            work = RunWork(load_run(ours, runs[run.id]), steps, rows, history.place())
            in_runs.setdefault(name, []).append(work)
    verdicts, reopened = load_verdicts(theirs), load_reopened(theirs)
    return [
        ReviewerWork(
            name,
            in_runs.get(name, []),
            {key(old): judgement for old, judgement in verdicts.get(name, {}).items()},
            [Reopened(key(k), j, in_order(k, seen)) for k, j, seen in reopened.get(name, [])],
        )
        for name in sorted({*in_runs, *verdicts, *reopened})
    ]
