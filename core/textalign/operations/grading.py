"""Scoring runs against a reference alignment."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from textalign.errors import TextAlignError
from textalign.formats.bitext.beads import Numbers, parse_beads
from textalign.formats.reading import Unreadable, decode
from textalign.model.rows import paired
from textalign.model.runs import AlignmentRun
from textalign.review.reference import Counts, check_reference, count_matches
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.runs import load_run_of, runs_of
from textalign.wording import tr


class Grade(NamedTuple):
    run: AlignmentRun
    counts: Counts


def grade(corpus: Corpus, reference: Path, run_ids: Sequence[int]) -> list[Grade]:
    """Score the engine's rows: of these runs, or of all that align the latest one's sentences."""
    runs = [load_run_of(corpus, id_, AlignmentRun) for id_ in run_ids]
    if not runs:
        aligned = runs_of(corpus, AlignmentRun)
        runs = [run for run in aligned if _sentences(run) == _sentences(aligned[-1])]
    if not runs:
        raise TextAlignError(
            tr("{path} has no sentence run to score. Align first.", path=corpus.path), option="gold"
        )
    try:
        rows = parse_beads(decode(reference.read_bytes())[0], str(reference))
    except OSError as error:
        raise TextAlignError(
            tr("{path}: cannot be read ({cause}).", path=reference, cause=error.strerror)
        ) from error
    except Unreadable as error:
        raise TextAlignError(tr("{path}: not a text file of beads.", path=reference)) from error
    grades = []
    for run in runs:
        alignment = load_alignment(corpus, run.id)
        a_first, b_first = alignment.first
        within: list[Numbers] = [
            (tuple(i - a_first for i in a), tuple(j - b_first for j in b)) for a, b in rows
        ]
        if any(number < 0 for a, b in within for number in a + b):
            raise TextAlignError(
                tr(
                    "{path} names sentences before the range of run {id}.",
                    path=reference,
                    id=run.id,
                )
            )
        check_reference(within, (len(alignment.a), len(alignment.b)), str(reference))
        predicted = [(tuple(bead.a), tuple(bead.b)) for _, _, bead in paired(alignment.rows())]
        grades.append(Grade(run, count_matches(predicted, within)))
    return grades


def _sentences(run: AlignmentRun) -> tuple[object, ...]:
    return run.documents, *(run.settings.get(name) for name in ("split", "a_range", "b_range"))
