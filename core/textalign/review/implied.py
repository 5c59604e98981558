"""The verdicts on the engine's rows that a correction implies, so that accuracy can count them."""

from collections.abc import Callable, Sequence

from textalign.model.rows import SIDES, Row, locate
from textalign.model.runs import AlignmentRun
from textalign.model.steps import Change, Step
from textalign.model.verdicts import Judgement, Key, Verdict, row_keys


def engine_rows_under(engine: Sequence[Row], row: Row) -> list[Row]:
    """The engine's rows in which the two sides of a reviewer's row begin."""
    found = (locate(engine, side, row[side][0].start) for side in SIDES if row[side])
    return [engine[index] for index in found if index < len(engine)]


def implied_changes(
    run: AlignmentRun,
    engine: Sequence[Row],
    rows: Sequence[Row],
    step: Step,
    judgement_of: Callable[[Key], Judgement],
    *,
    inspected: bool,
) -> list[Change]:
    """What `step`, applied to the reviewer's `rows`, says of the engine's rows that it touches."""
    gone = [*step.removed, *(row for row, _ in step.relinked)]
    gone_keys = set(row_keys(run, gone))
    touched = [under for row in (*gone, *step.added) for under in engine_rows_under(engine, row)]
    changes = []
    # The two rows of moved text have one key, and it is wrong if either of them is taken apart.
    by_key: dict[Key, list[Row]] = {}
    for key, row in zip(row_keys(run, touched), touched, strict=True):
        by_key.setdefault(key, []).append(row)
    for key, halves in sorted(by_key.items()):
        before = judgement_of(key)
        newly_corrected = inspected and key in gone_keys and not before.inspected
        if not newly_corrected and (before.basis != "correction" or not before.verdict):
            continue
        fates = (_fate(row, _after(rows, step, row)) for row in halves)
        verdict = next(filter(None, fates), None)
        if verdict != before.verdict and (verdict or before.basis == "correction"):
            changes.append(Change(key, before, before.revised(verdict, "correction")))
    return changes


def _after(rows: Sequence[Row], step: Step, row: Row) -> list[Row]:
    """The rows that will hold `row`'s text after the step, with some others around them."""
    ends = [
        locate(rows, side, offset)
        for side in SIDES
        if row[side]
        for offset in (row[side][0].start, row[side][-1].end - 1)
    ]
    low, high, stop = min(ends), max(ends) + 1, step.position + len(step.removed)
    around = [*rows[low : min(step.position, high)], *step.added, *rows[max(stop, low) : high]]
    relinked = dict(step.relinked)
    return [relinked.get(row, row) for row in around]


def _fate(engine: Row, rows: Sequence[Row]) -> Verdict | None:
    """Coarse if the row was only split into pairs, None if it stands, and otherwise wrong."""
    parts = [row for row in rows if row.overlaps(engine)]
    whole = Row(sum((row.a for row in parts), ()), sum((row.b for row in parts), ()))
    if whole.extent != engine.extent:
        return "wrong"
    if len(parts) == 1:
        return None if parts[0].partner == engine.partner else "wrong"
    return "coarse" if all(row.a and row.b for row in parts) else "wrong"
