"""Adding a reviewer's work from another corpus to ours, without overwriting anyone's.

Their steps that we lack are replayed on top of the work that we have under the same name. If that
would overwrite something, the two are different people or went different ways, and theirs is kept
under a name of its own.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import count

from textalign.model.revisions import Reopened
from textalign.model.rows import Row, locate
from textalign.model.runs import AlignmentRun
from textalign.model.steps import Change, Step, corrected
from textalign.model.verdicts import DEFAULT_REVIEWER, UNJUDGED, Judgement, Key
from textalign.review.merging.work import ReviewerWork, RunWork
from textalign.review.revising.histories import corrections_between
from textalign.review.workbench import engine_rows
from textalign.store.corpus import Corpus
from textalign.store.history import History, mark_changed, step_owners
from textalign.store.verdicts import add_reopened, load_reopened, load_verdicts, save_verdicts


class _Clash(Exception):
    """The work cannot join what a name already has."""


@dataclass
class Addition:
    """What a name in our corpus gains."""

    name: str
    steps: dict[int, dict[str, Step]] = field(default_factory=dict)
    """By run, to follow the standing ones."""
    changes: list[Change] = field(default_factory=list)
    reopened: list[Reopened] = field(default_factory=list)

    @property
    def corrections(self) -> int:
        return sum(bool(s.removed) for steps in self.steps.values() for s in steps.values())

    def __bool__(self) -> bool:
        return bool(self.changes or self.reopened or self.corrections)


def add_work(corpus: Corpus, work: ReviewerWork, source: str, name: str | None = None) -> Addition:
    """`source` tells a namesake apart, as in "default (ueda)". `name` replaces their own."""
    owners = step_owners(corpus)
    for candidate in _names(corpus, work, source, name, owners):
        try:
            addition = _addition(corpus, work, candidate, owners)
        except _Clash:
            continue
        if addition:
            _store(corpus, work, addition)
        return addition
    raise AssertionError("a name that has no work takes any")


def _names(
    corpus: Corpus,
    work: ReviewerWork,
    source: str,
    wanted: str | None,
    owners: Mapping[str, set[str]],
) -> Iterator[str]:
    """The names to try, the likeliest first."""
    name, uids = wanted or work.name, list(work.steps)
    # The name under which we already have the most of these steps is this person's.
    known = {other: sum(uid in has for uid in uids) for other, has in owners.items()}
    likeliest = sorted((n for n in known if known[n]), key=lambda n: (-known[n], n != name))
    if wanted:
        yield wanted
    yield from (
        n for n in likeliest if n != DEFAULT_REVIEWER or _adds_nothing(corpus, work, n, owners)
    )
    # Anyone may be "default", so work is added to ours of that name only if there is none.
    is_free = name not in owners and not load_verdicts(corpus, None, name)
    if name != DEFAULT_REVIEWER or is_free or _adds_nothing(corpus, work, name, owners):
        yield name
    yield f"{name} ({source})"
    yield from (f"{name} ({source} {number})" for number in count(2))


def _adds_nothing(
    corpus: Corpus, work: ReviewerWork, name: str, owners: Mapping[str, set[str]]
) -> bool:
    try:
        return not _addition(corpus, work, name, owners)
    except _Clash:
        return False


def _addition(
    corpus: Corpus, work: ReviewerWork, name: str, owners: Mapping[str, set[str]]
) -> Addition:
    has = owners.get(name, set())
    # Steps that were taken before the corpus was copied are the other namesake's, not theirs.
    inherited = owners.get(work.name, set()) if name != work.name else set()
    addition = Addition(name)
    first_change: dict[Key, Change] = {}
    stepped: set[Key] = set()
    for run in work.runs:
        new = {uid: step for uid, step in run.steps.items() if uid not in has}
        for uid, step in run.steps.items():
            stepped.update(change.key for change in step.changes)
            if uid in new and uid not in inherited:
                for change in step.changes:
                    first_change.setdefault(change.key, change)
        new = {
            uid: step._replace(changes=()) if uid in inherited else step
            for uid, step in new.items()
            if step.removed or uid not in inherited
        }
        if new:
            addition.steps[run.run.id] = _replayed(corpus, run, name, new)
    ours = load_verdicts(corpus, None, name).get(name, {})
    namesakes = load_verdicts(corpus, None, work.name).get(work.name, {})
    for key in {*work.judgements, *first_change}:
        mine, theirs = ours.get(key, UNJUDGED), work.judgements.get(key, UNJUDGED)
        is_known = key in stepped or namesakes.get(key) == theirs
        if _says(mine) == _says(theirs) or (is_known and key not in first_change):
            continue
        if mine != UNJUDGED and (key not in first_change or mine != first_change[key].before):
            raise _Clash
        addition.changes.append(Change(key, mine, theirs))
    # A reopened verdict has been seen before if we have it, standing or reopened, at all.
    had = load_reopened(corpus)
    seen = {(e.key, e.judgement) for n in {name, work.name} for e in had.get(n, [])}
    seen.update(ours.items(), namesakes.items())
    addition.reopened = [e for e in work.reopened if (e.key, e.judgement) not in seen]
    return addition


def _says(judgement: Judgement) -> tuple[object, ...]:
    return judgement.verdict, judgement.basis, judgement.note


def _replayed(corpus: Corpus, work: RunWork, name: str, new: dict[str, Step]) -> dict[str, Step]:
    """The new steps, at the positions that their rows have among those of our reviewer `name`."""
    if not (isinstance(work.run, AlignmentRun) and any(step.removed for step in new.values())):
        return new
    our_corrections = History(corpus, work.run.id, name).corrections()
    before = corrected(engine_rows(corpus, work.run), our_corrections)
    judging = {uid: step for uid, step in new.items() if not step.removed}
    if list(map(_shape, before)) == list(map(_shape, work.rows or ())):
        return judging
    rows = list(before)
    try:
        return {
            uid: _applied(step, rows) if step.removed else step
            for uid, step in new.items()
            if not (step.action == "carried_over" and _position(step.added, rows) is not None)
        }
    except _Clash:
        if our_corrections or work.rows is None:
            raise
    # A new edition has given our engine other rows than theirs.
    return corrections_between(work.run, before, work.rows, {}, new) | judging


def _shape(row: Row) -> Row:
    return Row(row.a, row.b, partner=row.partner)


def _position(wanted: Sequence[Row], rows: Sequence[Row]) -> int | None:
    """Where these rows stand, one after another, if they do."""
    index = locate(rows, wanted[0].side, wanted[0][wanted[0].side][0].start)
    there = rows[index : index + len(wanted)]
    return index if list(map(_shape, there)) == list(map(_shape, wanted)) else None


def _applied(step: Step, rows: list[Row]) -> Step:
    """Apply a correction wherever its rows are, and return it as it was applied."""

    def found(wanted: Sequence[Row]) -> int:
        if (position := _position(wanted, rows)) is None:
            raise _Clash
        return position

    position = found(step.removed)
    step = step._replace(
        position=position,
        removed=rows[position : position + len(step.removed)],
        relinked=[(rows[found([before])], after) for before, after in step.relinked],
    )
    step.apply_to(rows)
    return step


def _store(corpus: Corpus, work: ReviewerWork, addition: Addition) -> None:
    for run in work.runs:
        history = History(corpus, run.run.id, addition.name)
        if run.place and not history.place():
            history.set_place({"row": run.place.get("row", 0)})
        if steps := addition.steps.get(run.run.id):
            applied = history.applied()
            history.put_all(applied, steps)
            history.set_applied(applied + len(steps))
    save_verdicts(corpus, addition.name, addition.changes)
    add_reopened(corpus, {addition.name: addition.reopened})
    mark_changed(corpus, addition.name)
