"""A reviewer's steps after a text has been changed."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from textalign.model.rows import Row, SideIndex
from textalign.model.runs import AlignmentRun
from textalign.model.steps import Change, Step
from textalign.model.verdicts import Judgement, Key, row_keys
from textalign.review.revising.change import TextChange
from textalign.review.revising.rows import moved_row
from textalign.store.documents import digest_of


@dataclass(frozen=True)
class Steps:
    """A reviewer's steps on a run by their unique ids, of which the first `applied` stand."""

    by_uid: dict[str, Step]
    applied: int

    @property
    def standing(self) -> list[Step]:
        return list(self.by_uid.values())[: self.applied]


def followed(steps: Steps, change: TextChange, changed: Sequence[SideIndex]) -> Steps:
    """The same steps, on the same words in their new places. `changed` are the run's sides."""

    def row(old: Row) -> Row:
        return moved_row(old, changed, change.span)

    def step(old: Step) -> Step:
        rewrite = old.rewrite
        if rewrite and rewrite.document_id == change.old.id:
            rewrite = rewrite._replace(span=change.span(rewrite.span))
        return old._replace(
            removed=list(map(row, old.removed)),
            added=list(map(row, old.added)),
            changes=list(map(change.verdict_change, old.changes)),
            relinked=[(row(before), row(after)) for before, after in old.relinked],
            rewrite=rewrite,
        )

    return Steps({uid: step(old) for uid, old in steps.by_uid.items()}, steps.applied)


def carried_over(
    steps: Steps,
    run: AlignmentRun,
    engine: Sequence[Row],
    rows: Sequence[Row],
    judgements: Mapping[Key, Judgement],
) -> Steps:
    """Steps that lead from the engine's new rows to the reviewer's, and then the verdicts' steps.

    The old corrections cannot be replayed on rows that are no longer there. Each stretch where
    the reviewer's rows differ becomes one correction, which can be undone as the old ones could.
    """
    corrections = corrections_between(run, engine, rows, judgements, steps.by_uid)
    others = [
        (number, uid, step)
        for number, (uid, step) in enumerate(steps.by_uid.items())
        if not (step.removed or step.added)
    ]
    places = {key: index for index, key in enumerate(row_keys(run, rows))}
    rest = {
        uid: step._replace(position=places.get(step.changes[0].key, 0) if step.changes else 0)
        for _, uid, step in others
    }
    standing = sum(number < steps.applied for number, _, _ in others)
    return Steps(corrections | rest, len(corrections) + standing)


def corrections_between(
    run: AlignmentRun,
    engine: Sequence[Row],
    rows: Sequence[Row],
    judgements: Mapping[Key, Judgement],
    instead_of: Mapping[str, Step],
) -> dict[str, Step]:
    """Steps that turn the engine's rows into these, each with the verdicts that it implies.

    Their ids are made from those of the steps that they stand for, so that two copies of a corpus
    that take the same edition still share them.
    """
    origin = next((uid for uid, step in instead_of.items() if step.removed), "")
    steps = {}
    opcodes = SequenceMatcher(None, engine, rows, autojunk=False).get_opcodes()
    blocks = [block[1:] for block in opcodes if block[0] != "equal"]
    # Moved text ties distant rows together, so all from the first link to the last is one step.
    linked = [
        number
        for number, (i, i_end, j, j_end) in enumerate(blocks)
        if any(row.partner for row in (*engine[i:i_end], *rows[j:j_end]))
        or i == i_end
        or j == j_end
    ]
    if linked:
        first, last = blocks[linked[0]], blocks[linked[-1]]
        blocks[linked[0] : linked[-1] + 1] = [(first[0], last[1], first[2], last[3])]
    for i, i_end, j, j_end in blocks:
        changes = [
            Change(key, judgement.revised(None, "read"), judgement)
            for key in dict.fromkeys(row_keys(run, engine[i:i_end]))
            if (judgement := judgements.get(key)) and judgement.basis == "correction"
        ]
        uid = digest_of(repr((origin, [(row.a, row.b, row.partner) for row in rows[j:j_end]])))
        steps[uid[:32]] = Step("carried_over", j, engine[i:i_end], rows[j:j_end], changes)
    return steps
