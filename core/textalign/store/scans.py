"""A scan's matches, and what it needs to resume or to score a pair again."""

import json
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import NamedTuple

from textalign.errors import TextAlignError
from textalign.model.matches import Match, Passage
from textalign.model.runs import ScanRun
from textalign.model.spans import Span
from textalign.store.corpus import Corpus, to_json
from textalign.store.documents import text_digests
from textalign.store.runs import add_run, load_run_of, update_run
from textalign.wording import tr


class Partner(NamedTuple):
    """One of the documents that are most like another."""

    id: int
    score: float
    expected: float


def start_scan(
    corpus: Corpus, run: ScanRun, digest: str, counts: dict[str, int], centre: bytes | None
) -> tuple[ScanRun, bytes | None]:
    """An unfinished run with this digest and its checkpoint, or else `run`, newly stored."""
    with corpus.writing() as db:
        for run_id, state in corpus.read(
            "SELECT id, state FROM runs JOIN scans ON scans.run_id = id"
            " LEFT JOIN checkpoints ON checkpoints.run_id = id WHERE digest = ? AND NOT finished",
            [digest],
        ):
            return load_run_of(corpus, run_id, ScanRun), state
        run = add_run(corpus, replace(run, finished=False))
        db.execute(
            "INSERT INTO scans VALUES (?, ?, ?, ?)", [run.id, digest, to_json(counts), centre]
        )
    return run, None


def save_checkpoint(corpus: Corpus, run_id: int, state: bytes) -> None:
    with corpus.writing() as db:
        if not load_run_of(corpus, run_id, ScanRun).finished:
            db.execute("INSERT OR REPLACE INTO checkpoints VALUES (?, ?)", [run_id, state])


def finish_scan(
    corpus: Corpus,
    run: ScanRun,
    matches: Sequence[Match],
    partners: Iterable[tuple[int, int, float, float]],
    digests: dict[int, str],
) -> ScanRun:
    """Store the results, but for those of documents that were deleted or edited meanwhile.

    `digests` are those of the texts that were scanned.
    """
    with corpus.writing() as db:
        if (stored := load_run_of(corpus, run.id, ScanRun)).finished:
            return stored  # Another job resumed the same scan, and ended first.
        ids = {id_ for id_, _ in text_digests(corpus, list(digests)).items() & digests.items()}
        matches = [match for match in matches if {match.a_id, match.b_id} <= ids]
        corpus.insert(
            "matches (run_id, position, a_id, b_id, a_start, a_end, b_start, b_end,"
            " score, local_score, global_score, expected, copy)",
            (
                (run.id, position, m.a_id, m.b_id, *m.a_span, *m.b_span)  # noqa: RUF005
                + (m.score, m.local, m.global_score, m.expected, m.copy)
                for position, m in enumerate(matches)
            ),
        )
        corpus.insert(
            "passages (run_id, position, number, a_start, a_end, b_start, b_end,"
            " score, local_score, expected, words)",
            (
                (run.id, position, number, *a, *b, *scores)
                for position, m in enumerate(matches)
                for number, (a, b, *scores) in enumerate(m.passages)
            ),
        )
        db.executemany(
            "INSERT INTO partners VALUES (?, ?, ?, ?, ?)",
            ((run.id, *partner) for partner in partners if set(partner[:2]) <= ids),
        )
        db.execute("DELETE FROM checkpoints WHERE run_id = ?", [run.id])
        run = replace(stored, size=len(matches), finished=True)
        update_run(corpus, run)
    return run


def load_matches(corpus: Corpus, run_id: int) -> list[Match]:
    """Best score first."""
    passages: dict[int, list[Passage]] = {}
    for position, a_start, a_end, b_start, b_end, *scores in corpus.read(
        "SELECT position, a_start, a_end, b_start, b_end, score, local_score, expected, words"
        " FROM passages WHERE run_id = ? ORDER BY position, number",
        [run_id],
    ):
        passage = Passage(Span(a_start, a_end), Span(b_start, b_end), *scores)
        passages.setdefault(position, []).append(passage)
    return [
        Match(
            a_id=a_id,
            b_id=b_id,
            score=score,
            local=local,
            global_score=global_score,
            expected=expected,
            copy=bool(copy),
            passages=tuple(passages[position]),
        )
        for a_id, b_id, score, local, global_score, expected, copy, position in corpus.read(
            "SELECT a_id, b_id, score, local_score, global_score, expected, copy, position"
            " FROM matches WHERE run_id = ? ORDER BY position",
            [run_id],
        )
    ]


def load_partners(corpus: Corpus, run_id: int, document_id: int) -> list[Partner]:
    """Best first. A document has them even if it is in none of the scan's top pairs."""
    found = corpus.read(
        "SELECT partner_id, score, expected FROM partners WHERE run_id = ? AND document_id = ?"
        " ORDER BY score DESC, partner_id",
        [run_id, document_id],
    )
    return [Partner._make(row) for row in found]


def load_background(corpus: Corpus, run_id: int) -> tuple[dict[str, int], bytes | None]:
    """The counts and the centre that `start_scan` was given."""
    for counts, centre in corpus.read(
        "SELECT counts, centre FROM scans WHERE run_id = ?", [run_id]
    ):
        return json.loads(counts), centre
    raise TextAlignError(tr("Run {id} of {path} is not a scan.", id=run_id, path=corpus.path))
