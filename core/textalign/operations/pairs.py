"""The pairs of a run as they stand after review, by one reviewer or by all."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from textalign.formats.bitext.pairs import Pair, Side
from textalign.model.documents import Document
from textalign.model.rows import SIDES, Row, locate, paired
from textalign.model.runs import AlignmentRun, Run
from textalign.model.spans import Span
from textalign.model.steps import Step
from textalign.model.verdicts import Judgement, Key, consensus, key_of
from textalign.review.workbench import corrected, row_keys
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import load_document, load_documents
from textalign.store.history import corrections_by_reviewer
from textalign.store.scans import load_matches
from textalign.store.verdicts import load_verdicts

Verdicts = Mapping[str, Mapping[Key, Judgement]]


class Reviewed(NamedTuple):
    key: Key
    pair: Pair
    conflict: bool


def reviewed_pairs(corpus: Corpus, run: Run, reviewer: str | None) -> Iterator[Reviewed]:
    verdicts = load_verdicts(corpus, run, reviewer)
    if not isinstance(run, AlignmentRun):
        found = _passages(corpus, run)
    else:
        corrections = corrections_by_reviewer(corpus, run.id)
        asked = {name: steps for name, steps in corrections.items() if reviewer in (None, name)}
        found = _rows(corpus, run, asked, verdicts)
    for key, pair, conflict in found:
        said = [judgements[key] for judgements in verdicts.values() if key in judgements]
        if said and (agreed := consensus(said)):
            bulk = agreed.basis == "bulk"
            pair = replace(pair, verdict=agreed.verdict, bulk=bulk, note=agreed.note)
        elif said:
            conflict = True
        yield Reviewed(key, pair, conflict)


def aligned_pairs(corpus: Corpus, run: AlignmentRun) -> Iterator[Pair]:
    """A sentence run's rows as the engine gave them, without anyone's verdicts."""
    return (reviewed.pair for reviewed in _rows(corpus, run, {}, {}))


def _side(document: Document, span: Span | None, sentences: range = range(0)) -> Side:
    if not (span and document.units):
        return Side(document, span, sentences)
    first = bisect_right(document.units, span.start, key=lambda unit: unit.span.end)
    stop = bisect_left(document.units, span.end, first, key=lambda unit: unit.span.start)
    return Side(
        document, span, sentences, tuple(unit.labels for unit in document.units[first:stop])
    )


def _passages(corpus: Corpus, run: Run) -> Iterator[Reviewed]:
    matches = load_matches(corpus, run.id)
    ids = {id_ for match in matches for id_ in (match.a_id, match.b_id)}
    documents = {document.id: document for document in load_documents(corpus, list(ids))}
    for match in matches:
        for a, b, score in match.passages:
            pair = Pair(
                a=_side(documents[match.a_id], a),
                b=_side(documents[match.b_id], b),
                run=run.id,
                method=run.engine,
                scores={
                    "score": match.score,
                    "local": score,
                    "global": match.global_score,
                    "expected": match.expected,
                },
            )
            yield Reviewed(key_of(match.a_id, a, match.b_id, b), pair, False)


def _rows(
    corpus: Corpus, run: AlignmentRun, corrections: Mapping[str, list[Step]], verdicts: Verdicts
) -> Iterator[Reviewed]:
    a, b = (load_document(corpus, id_) for id_ in run.documents)
    alignment = load_alignment(corpus, run.id)
    engine = alignment.rows()
    versions = {name: corrected(engine, steps) for name, steps in corrections.items()}
    rivals = {name: versions.get(name, engine) for name in verdicts} if versions else {}
    seen: set[Key] = set()
    for rows in versions.values() or [engine]:
        keys = row_keys(run, rows)
        for index, row, bead in paired(rows):
            if (key := keys[index]) in seen:
                continue
            seen.add(key)
            a_numbers, b_numbers = (
                range(numbers.start + first, numbers.stop + first)
                for numbers, first in zip((bead.a, bead.b), alignment.first, strict=True)
            )
            scores = {"similarity": row.similarity, "confidence": row.confidence}
            a_span, b_span = row.extent
            pair = Pair(
                a=_side(a, a_span, a_numbers),
                b=_side(b, b_span, b_numbers),
                run=run.id,
                method=run.engine,
                scores={name: score for name, score in scores.items() if score is not None},
            )
            conflict = any(
                theirs is not rows and _accepts_otherwise(run, theirs, verdicts[name], row)
                for name, theirs in rivals.items()
            )
            yield Reviewed(key, pair, conflict)


def _accepts_otherwise(
    run: AlignmentRun, rows: Sequence[Row], judgements: Mapping[Key, Judgement], row: Row
) -> bool:
    """Whether a reviewer with these rows has marked correct another pairing of the row's text."""
    others = [
        other
        for side in SIDES
        if (span := row.extent[side])
        for other in rows[locate(rows, side, span.start) : locate(rows, side, span.end - 1) + 1]
        if other.overlaps(row) and other.extent != row.extent
    ]
    return any(
        key in judgements and judgements[key].verdict == "correct" for key in row_keys(run, others)
    )
