"""Storing each reviewer's steps on a run, where they stopped, and the run's random sample."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from textalign.model.rows import Row
from textalign.model.spans import Span
from textalign.model.steps import Change, Step
from textalign.model.verdicts import Judgement
from textalign.store.corpus import Corpus
from textalign.store.documents import to_json

_MINE = "run_id = ? AND reviewer = ?"


def _rows(stored: Sequence[Any]) -> list[Row]:
    return [
        Row(tuple(map(Span._make, a)), tuple(map(Span._make, b)), similarity, confidence)
        for a, b, similarity, confidence in stored
    ]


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

    def _step(self, action: str, position: int, corrections: str | None, verdicts: str) -> Step:
        removed, added = map(_rows, self.corpus.parse(corrections or "[[], []]"))
        changes = [
            Change(tuple(key), Judgement(*before), Judgement(*after))
            for key, before, after in self.corpus.parse(verdicts)
        ]
        return Step(action, position, removed, added, changes)

    def applied(self) -> int:
        found = self._read(f"SELECT applied FROM reviews WHERE {_MINE}")
        return int(found[0][0]) if found else 0

    def set_applied(self, applied: int) -> None:
        self._write(
            "INSERT INTO reviews VALUES (?, ?, ?, 1, '{}') ON CONFLICT (run_id, reviewer)"
            " DO UPDATE SET applied = excluded.applied, revision = revision + 1",
            applied,
        )

    def step(self, number: int) -> Step | None:
        found = self._read(
            f"SELECT action, position, corrections, verdicts FROM steps WHERE {_MINE}"
            " AND number = ?",
            number,
        )
        return self._step(*found[0]) if found else None

    def put(self, number: int, step: Step) -> None:
        """Store a step in place of any that could have been redone."""
        self._write(f"DELETE FROM steps WHERE {_MINE} AND number >= ?", number)
        self._write(
            "INSERT INTO steps VALUES (?, ?, ?, ?, ?, ?, ?)",
            number,
            step.action,
            step.position,
            to_json([step.removed, step.added]) if step.removed else None,
            to_json(step.changes),
        )

    def corrections(self) -> list[Step]:
        """The standing steps that change rows, without their verdicts."""
        found = self._read(
            "SELECT action, position, corrections, '[]' FROM steps JOIN reviews"
            f" USING (run_id, reviewer) WHERE {_MINE} AND number < applied"
            " AND corrections IS NOT NULL ORDER BY number"
        )
        return [self._step(*row) for row in found]

    def place(self) -> dict[str, Any]:
        found = self._read(f"SELECT place FROM reviews WHERE {_MINE}")
        return dict(self.corpus.parse(found[0][0])) if found else {}

    def set_place(self, place: dict[str, Any]) -> None:
        self._write(
            "INSERT INTO reviews VALUES (?, ?, 0, 0, ?) ON CONFLICT (run_id, reviewer)"
            " DO UPDATE SET place = excluded.place",
            to_json(place),
        )


def review_stamp(corpus: Corpus, reviewer: str) -> tuple[object, ...]:
    """Changes with every step of the reviewer's, in any run, since runs share verdicts."""
    return corpus.read(
        "SELECT count(*), total(revision) FROM reviews WHERE reviewer = ? AND revision", [reviewer]
    )[0]


def corrections_by_reviewer(corpus: Corpus, run_id: int) -> dict[str, list[Step]]:
    """The standing corrections of those who have made any."""
    names = corpus.read("SELECT reviewer FROM reviews WHERE run_id = ? ORDER BY 1", [run_id])
    return {
        name: steps for (name,) in names if (steps := History(corpus, run_id, name).corrections())
    }


def load_sample(corpus: Corpus, run_id: int) -> list[int]:
    """Positions among the engine's rows."""
    found = corpus.read("SELECT position FROM samples WHERE run_id = ? ORDER BY 1", [run_id])
    return [position for (position,) in found]


def extend_sample(corpus: Corpus, run_id: int, positions: Iterable[int]) -> None:
    with corpus.writing() as db:
        db.executemany(
            "INSERT OR IGNORE INTO samples VALUES (?, ?)", ((run_id, p) for p in positions)
        )
