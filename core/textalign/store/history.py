"""Storing each reviewer's steps on a run, where they stopped, and the run's random sample."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from textalign.model.rows import Row
from textalign.model.spans import Span
from textalign.model.steps import Action, Change, Rewrite, Step
from textalign.model.verdicts import Judgement
from textalign.store.corpus import Corpus, new_uid, to_json

_MINE = "run_id = ? AND reviewer = ?"
_REVIEWS = "reviews (run_id, reviewer, applied, revision, place)"
_STEP = "action, position, corrections, verdicts, rewrite"


def _row(a: Any, b: Any, similarity: Any, confidence: Any, partner: Any = None) -> Row:
    spans = (tuple(map(Span._make, side)) for side in (a, b))
    return Row(next(spans), next(spans), similarity, confidence, partner and Span(*partner))


def _change(key: Any, before: Any, after: Any, seen: Any = None) -> Change:
    return Change(tuple(key), Judgement(*before), Judgement(*after), seen and tuple(seen))


def _columns(step: Step) -> tuple[object, ...]:
    rows = (
        to_json([step.removed, step.added, *step.relinked]) if step.removed or step.added else None
    )
    rewrite = step.rewrite and to_json(step.rewrite)
    return step.action, step.position, rows, to_json(step.changes), rewrite


@dataclass(frozen=True)
class History:
    """Steps are numbered from 0. The first `applied` stand; the rest can be redone."""

    corpus: Corpus
    run_id: int
    reviewer: str

    def _read(self, sql: str, *more: object) -> list[tuple[Any, ...]]:
        return self.corpus.read(sql, [self.run_id, self.reviewer, *more])

    def _write(self, sql: str, *more: object) -> None:
        with self.corpus.writing() as db:
            db.execute(sql, [self.run_id, self.reviewer, *more])

    def _step(
        self, action: Action, position: int, rows: str | None, verdicts: str, rewrite: str | None
    ) -> Step:
        removed, added, *relinked = self.corpus.parse(rows) if rows else ([], [])
        step = Step(
            action,
            position,
            [_row(*row) for row in removed],
            [_row(*row) for row in added],
            [_change(*change) for change in self.corpus.parse(verdicts)],
            [(_row(*before), _row(*after)) for before, after in relinked],
        )
        if not rewrite:
            return step
        document_id, span, before, after = self.corpus.parse(rewrite)
        return step._replace(rewrite=Rewrite(document_id, Span(*span), before, after))

    def applied(self) -> int:
        found = self._read(f"SELECT applied FROM reviews WHERE {_MINE}")
        return int(found[0][0]) if found else 0

    def set_applied(self, applied: int) -> None:
        self._write(
            f"INSERT INTO {_REVIEWS} VALUES (?, ?, ?, 1, '{{}}') ON CONFLICT (run_id, reviewer)"
            " DO UPDATE SET applied = excluded.applied, revision = revision + 1",
            applied,
        )

    def step(self, number: int) -> Step | None:
        found = self._read(
            f"SELECT {_STEP} FROM steps WHERE {_MINE} AND number = ?",
            number,
        )
        return self._step(*found[0]) if found else None

    def steps(self) -> dict[str, Step]:
        """All the steps in order, those that can be redone included, by their unique ids."""
        found = self._read(f"SELECT uid, {_STEP} FROM steps WHERE {_MINE} ORDER BY number")
        return {uid: self._step(*columns) for uid, *columns in found}

    def put(self, number: int, step: Step) -> None:
        """Store a new step in place of any that could have been redone."""
        self.put_all(number, {new_uid(): step})

    def put_all(self, first: int, steps: Mapping[str, Step]) -> None:
        """Store steps, given by their unique ids, in place of those from number `first` on."""
        self._write(f"DELETE FROM steps WHERE {_MINE} AND number >= ?", first)
        self.corpus.insert(
            f"steps (run_id, reviewer, number, uid, {_STEP})",
            (
                (self.run_id, self.reviewer, number, uid, *_columns(step))
                for number, (uid, step) in enumerate(steps.items(), first)
            ),
        )

    def corrections(self) -> list[Step]:
        """The standing steps that change rows, without their verdicts."""
        found = self._read(
            "SELECT action, position, corrections, '[]', NULL FROM steps JOIN reviews"
            f" USING (run_id, reviewer) WHERE {_MINE} AND number < applied"
            " AND corrections IS NOT NULL ORDER BY number"
        )
        return [self._step(*row) for row in found]

    def place(self) -> dict[str, Any]:
        found = self._read(f"SELECT place FROM reviews WHERE {_MINE}")
        return dict(self.corpus.parse(found[0][0])) if found else {}

    def set_place(self, place: dict[str, Any]) -> None:
        self._write(
            f"INSERT INTO {_REVIEWS} VALUES (?, ?, 0, 0, ?) ON CONFLICT (run_id, reviewer)"
            " DO UPDATE SET place = excluded.place",
            to_json(place),
        )


def review_stamp(corpus: Corpus, reviewer: str) -> tuple[object, ...]:
    """Changes with every step of the reviewer's, in any run, and with every change to a text."""
    return corpus.read(
        "SELECT count(*), total(revision), (SELECT count(*) FROM revisions) FROM reviews"
        " WHERE reviewer = ? AND revision",
        [reviewer],
    )[0]


def work_stamp(corpus: Corpus) -> tuple[object, ...]:
    """Changes with anyone's step, with every change to a text, and when a run comes or goes."""
    return corpus.read(
        "SELECT total(revision), (SELECT count(*) FROM revisions),"
        " (SELECT group_concat(id) FROM runs) FROM reviews"
    )[0]


def mark_changed(corpus: Corpus, reviewer: str) -> None:
    """Make the reviewer's open windows reload, after verdicts were stored without a step."""
    with corpus.writing() as db:
        db.execute("UPDATE reviews SET revision = revision + 1 WHERE reviewer = ?", [reviewer])


def step_owners(corpus: Corpus) -> dict[str, set[str]]:
    """The unique ids of each reviewer's steps, standing or not."""
    owners: dict[str, set[str]] = {}
    for reviewer, uid in corpus.read("SELECT reviewer, uid FROM steps"):
        owners.setdefault(reviewer, set()).add(uid)
    return owners


def reviewers_of(corpus: Corpus, run_id: int) -> list[str]:
    """Those who have opened the run."""
    found = corpus.read("SELECT reviewer FROM reviews WHERE run_id = ? ORDER BY 1", [run_id])
    return [name for (name,) in found]


def corrections_by_reviewer(corpus: Corpus, run_id: int) -> dict[str, list[Step]]:
    """The standing corrections of those who have made any."""
    names = reviewers_of(corpus, run_id)
    return {name: steps for name in names if (steps := History(corpus, run_id, name).corrections())}


def load_sample(corpus: Corpus, run_id: int) -> list[int]:
    """Positions among the engine's rows."""
    found = corpus.read("SELECT position FROM samples WHERE run_id = ? ORDER BY 1", [run_id])
    return [position for (position,) in found]


def replace_sample(corpus: Corpus, run_id: int, positions: Iterable[int]) -> None:
    with corpus.writing() as db:
        db.execute("DELETE FROM samples WHERE run_id = ?", [run_id])
        extend_sample(corpus, run_id, positions)


def extend_sample(corpus: Corpus, run_id: int, positions: Iterable[int]) -> None:
    corpus.insert("samples (run_id, position)", ((run_id, p) for p in positions), replace=True)
