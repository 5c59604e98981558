"""Working out all that a change to a text does to a corpus, and then storing it."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from textalign.errors import TextAlignError
from textalign.model.documents import Document
from textalign.model.revisions import Cause, Reopened, Revision
from textalign.model.rows import SIDES, Row, SideIndex, beads_of, paired, sentences_in
from textalign.model.runs import AlignmentRun, Run
from textalign.model.steps import corrected
from textalign.model.verdicts import row_keys
from textalign.review.revising import histories, rows
from textalign.review.revising.change import TextChange
from textalign.review.revising.histories import Steps
from textalign.store.alignments import Alignment, load_alignment, replace_alignment
from textalign.store.corpus import Corpus, new_uid
from textalign.store.documents import load_document
from textalign.store.history import History, load_sample, replace_sample, reviewers_of, work_stamp
from textalign.store.passage_spans import move_passages
from textalign.store.revisions import add_revision
from textalign.store.runs import all_runs
from textalign.store.verdicts import Verdicts, load_reopened, load_verdicts, replace_verdicts
from textalign.wording import tr

Realigner = Callable[[AlignmentRun, Sequence[Document], Sequence[Row], set[Row]], list[Row]]
"""Given a run, its two documents, its rows and those of them that are free, gives better rows."""

_NEIGHBOURS = 2
"""How many rows on either side of a changed stretch are aligned with it, if none is reviewed."""


@dataclass
class FollowedRun:
    """A run as it will be. A scan has only its reviewers' steps here."""

    run: Run
    steps: dict[str, Steps]
    alignment: Alignment | None = None
    sample: list[int] | None = None
    new_rows: int = 0
    """How many of the engine's rows have other sentences than before."""


@dataclass
class Plan:
    """Everything that a change will store. Making one writes nothing, and holds no lock."""

    change: TextChange
    stamp: tuple[object, ...]
    verdicts: Verdicts = field(default_factory=dict)
    reopened: dict[str, list[Reopened]] = field(default_factory=dict)
    runs: list[FollowedRun] = field(default_factory=list)
    verdicts_kept: int = 0
    verdicts_reopened: int = 0


def plan_change(corpus: Corpus, change: TextChange, realign: Realigner | None = None) -> Plan:
    """Without `realign`, new sentences join the row where their words were, or are gaps."""
    with corpus.reading():
        plan = Plan(change, work_stamp(corpus))
        verdicts = load_verdicts(corpus, change.old.id)
        reopened = load_reopened(corpus, change.old.id)
        for name in {*verdicts, *reopened}:
            mine = verdicts.get(name, {})
            plan.verdicts[name], plan.reopened[name] = change.verdicts(mine, reopened.get(name, []))
            altered = sum(map(change.alters, mine))
            plan.verdicts_kept += len(mine) - altered
            plan.verdicts_reopened += altered
        for run in all_runs(corpus):
            if not isinstance(run, AlignmentRun):
                steps = _load_steps(corpus, run)
                moved = {name: histories.followed(old, change, ()) for name, old in steps.items()}
                plan.runs.append(
                    FollowedRun(run, {n: s for n, s in moved.items() if s != steps[n]})
                )
            elif change.old.id in run.documents:
                plan.runs.append(_follow_alignment(corpus, run, plan, realign))
    return plan


def _load_steps(corpus: Corpus, run: Run) -> dict[str, Steps]:
    found = (History(corpus, run.id, name) for name in reviewers_of(corpus, run.id))
    return {history.reviewer: Steps(history.steps(), history.applied()) for history in found}


def _follow_alignment(
    corpus: Corpus, run: AlignmentRun, plan: Plan, realign: Realigner | None
) -> FollowedRun:
    change, old = plan.change, load_alignment(corpus, run.id)
    sides: dict[SideIndex, rows.FollowedSide] = {}
    for side in SIDES:
        if run.documents[side] == change.old.id:
            split = run.settings.get("split", [None, None])[side]
            sentences = (old.a, old.b)[side]
            sides[side] = rows.FollowedSide(change, sentences, None if split == "units" else split)
    a, b = (sides[side].sentences if side in sides else (old.a, old.b)[side] for side in SIDES)
    old_steps = _load_steps(corpus, run)
    steps = {name: histories.followed(s, change, list(sides)) for name, s in old_steps.items()}
    corrections = [
        row
        for mine in old_steps.values()
        for step in mine.by_uid.values()
        for row in (*step.removed, *step.added)
    ]
    if all(side.is_unchanged for side in sides.values()) and all(
        rows.surviving(corrections, change, sides)
    ):
        return FollowedRun(run, steps, replace(old, a=a, b=b))

    engine = old.rows()
    survivors = rows.surviving(engine, change, sides)
    theirs = {
        name: [row for row in rows.surviving(corrected(engine, s.standing), change, sides) if row]
        for name, s in old_steps.items()
    }
    kept = [row for row in survivors if row]
    dropped = [row for row, survivor in zip(engine, survivors, strict=True) if not survivor]
    remnants = rows.remnants(dropped, kept, change, (a, b), list(sides))
    new = rows.without_lone_partners(rows.interleaved(kept, remnants))
    documents = [
        change.new if id_ == change.old.id else load_document(corpus, id_) for id_ in run.documents
    ]
    free: set[Row] = set()
    if realign and remnants:
        free = _free_rows(run, new, set(kept), [*theirs.values()], plan)
        new = realign(run, documents, new, free)
    for name, mine in theirs.items():
        texts = [document.text for document in documents]
        filled = rows.filled_from(new, [row for row in mine if row not in free], texts)
        judgements = plan.verdicts.get(name, {})
        steps[name] = histories.carried_over(steps[name], run, new, filled, judgements)

    first = [
        sides[s].count_before() if s in sides and old.first[s] else old.first[s] for s in SIDES
    ]
    ranges = {
        name: [start, start + len(sentences)]
        for name, start, sentences in zip(("a_range", "b_range"), first, (a, b), strict=True)
        if name in run.settings
    }
    positions = {row: position for position, row in enumerate(new)}
    sampled = (survivors[position] for position in load_sample(corpus, run.id))
    return FollowedRun(
        replace(run, settings=run.settings | ranges),
        steps,
        Alignment(
            sentences_in(new, 0),
            sentences_in(new, 1),
            beads_of(new),
            (first[0], first[1]),
            [bead for _, row, bead in paired(new) if row.partner],
        ),
        [positions[row] for row in sampled if row and row in positions],
        len(set(new).difference(kept)),
    )


def _free_rows(
    run: AlignmentRun, new: Sequence[Row], kept: set[Row], theirs: Sequence[list[Row]], plan: Plan
) -> set[Row]:
    """The rows of changed stretches, and their neighbours that nobody has judged or corrected."""
    judged = {key for mine in plan.verdicts.values() for key in mine}
    untouched = kept.intersection(*theirs)

    def is_open(index: int) -> bool:
        row = new[index]
        shares = any(
            row.overlaps(other) for other in new[max(index - 1, 0) : index + 2] if other != row
        )
        is_judged = row_keys(run, [row])[0] in judged
        return row in untouched and not (row.partner or shares or is_judged)

    changed = [index for index, row in enumerate(new) if row not in kept]
    free = set(changed)
    directions: tuple[Literal[-1, 1], ...] = (-1, 1)
    for index in changed:
        for direction in directions:
            for near in range(index + direction, index + direction * (_NEIGHBOURS + 1), direction):
                if not (0 <= near < len(new) and is_open(near)):
                    break
                free.add(near)
    return {new[index] for index in free}


def store_change(
    corpus: Corpus, plan: Plan, cause: Cause, reviewer: str = "", uid: str | None = None
) -> None:
    """Store the new text with all that follows it, in one transaction."""
    change = plan.change
    with corpus.writing():
        if work_stamp(corpus) != plan.stamp:
            raise TextAlignError(tr("The corpus was changed meanwhile, so nothing was. Try again."))
        revision = Revision(uid or new_uid(), cause, reviewer, change.edits)
        add_revision(corpus, change.old, change.new, revision)
        replace_verdicts(corpus, change.old.id, plan.verdicts, plan.reopened)
        move_passages(corpus, change.old.id, change.span)
        for followed in plan.runs:
            if isinstance(followed.run, AlignmentRun) and followed.alignment:
                replace_alignment(corpus, followed.run, followed.alignment)
            if followed.sample is not None:
                replace_sample(corpus, followed.run.id, followed.sample)
            for name, steps in followed.steps.items():
                history = History(corpus, followed.run.id, name)
                history.put_all(0, steps.by_uid)
                history.set_applied(steps.applied)
