"""The pairs of a run as they stand after review, by one reviewer or by all."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from textalign.formats.bitext.pairs import Pair, Side
from textalign.model.documents import Document
from textalign.model.rows import SIDES, Row, locate, paired
from textalign.model.runs import AlignmentRun, Run, ScanRun
from textalign.model.spans import Span
from textalign.model.steps import Step, corrected
from textalign.model.verdicts import DECISION, UNJUDGED, Judgement, Key, consensus, row_keys
from textalign.operations.ranking import passage_key, run_matches
from textalign.review.edits import group_cells
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import load_document, load_documents
from textalign.store.history import corrections_by_reviewer
from textalign.store.verdicts import load_verdicts
from textalign.text.split import sentences_of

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
        if verdicts.get(DECISION, {}).get(key, UNJUDGED).verdict:
            conflict = False
        if (said := said_of(verdicts, key)) is None:
            conflict = True
        elif said != UNJUDGED:
            pair = replace(pair, verdict=said.verdict, bulk=said.basis == "bulk", note=said.note)
        yield Reviewed(key, replace(pair, reviewer=reviewer) if reviewer else pair, conflict)


def said_of(verdicts: Verdicts, key: Key) -> Judgement | None:
    """The decision on a pair, or else the reviewers' consensus. None if they conflict."""
    said = [judgements[key] for judgements in verdicts.values() if key in judgements]
    if (decision := verdicts.get(DECISION, {}).get(key, UNJUDGED)).verdict:
        return decision._replace(note="\n".join(each.note for each in said if each.note))
    return consensus(said) if said else UNJUDGED


def standing_rows(corpus: Corpus, run: AlignmentRun, reviewer: str | None) -> list[Row]:
    """One reading of a run: each pair and gap once, as corrected, without those marked wrong.

    With no reviewer named, the corrections are those of whoever has made most.
    """
    corrections = corrections_by_reviewer(corpus, run.id)
    steps = corrections.get(reviewer, []) if reviewer else max([[], *corrections.values()], key=len)
    rows = corrected(load_alignment(corpus, run.id).rows(), steps)
    if grouping := group_cells(rows):  # The cells of a DTW path share sentences.
        rows = corrected(rows, [grouping])
    verdicts, keys = load_verdicts(corpus, run, reviewer), row_keys(run, rows)
    return [
        row
        for index, row, _ in paired(rows)
        if not (verdicts and (said_of(verdicts, keys[index]) or UNJUDGED).verdict == "wrong")
    ]


def match_keys(corpus: Corpus, run: ScanRun) -> list[Key]:
    """The keys of a scan's passages, best first."""
    parts = [part for match in run_matches(corpus, run) for part in match.by_passage()]
    parts.sort(key=lambda part: -part.score)
    return [passage_key(part, part.passages[0]) for part in parts]


def aligned_pairs(corpus: Corpus, run: AlignmentRun) -> Iterator[Pair]:
    """A sentence run's rows as the engine gave them, without anyone's verdicts."""
    return (reviewed.pair for reviewed in _rows(corpus, run, {}, {}))


def numbered_sentences(corpus: Corpus, run: AlignmentRun) -> list[list[str]]:
    """For each side, the sentences that a run's pairs number, from the document's first on."""
    alignment = load_alignment(corpus, run.id)
    sides = []
    for side, spans in zip(SIDES, (alignment.a, alignment.b), strict=True):
        document = load_document(corpus, run.documents[side])
        before: list[str] = []
        after: list[str] = []
        start, end = (spans[0].start, spans[-1].end) if spans else (0, 0)
        if document.text[:start].strip() or document.text[end:].strip():  # Only a range is aligned.
            split = run.settings.get("split", ["units"] * 2)[side]
            whole = sentences_of(document, None if split == "units" else split)
            before = [span.of(document.text) for span in whole if span.end <= start]
            after = [span.of(document.text) for span in whole if span.start >= end]
        # The text before the range may have been edited, or split by other rules, since the run.
        count = alignment.first[side]
        if len(before) > count:
            before[max(count - 1, 0) :] = [" ".join(before[count - 1 :])] * bool(count)
        before += ["…"] * (count - len(before))
        sides.append([*before, *(span.of(document.text) for span in spans), *after])
    return sides


def numbering(sentences: Sequence[Span], first: int) -> Callable[[Span | None], range]:
    """A function that gives the numbers, from `first`, of the sentences that a span touches."""
    starts, ends = [span.start for span in sentences], [span.end for span in sentences]

    def numbers(span: Span | None) -> range:
        if not span:
            return range(0)
        return range(first + bisect_right(ends, span.start), first + bisect_left(starts, span.end))

    return numbers


def side_of(document: Document, span: Span | None, sentences: range = range(0)) -> Side:
    if not (span and document.units):
        return Side(document, span, sentences)
    first = bisect_right(document.units, span.start, key=lambda unit: unit.span.end)
    stop = bisect_left(document.units, span.end, first, key=lambda unit: unit.span.start)
    return Side(
        document, span, sentences, tuple(unit.labels for unit in document.units[first:stop])
    )


def _passages(corpus: Corpus, run: Run) -> Iterator[Reviewed]:
    matches = run_matches(corpus, run)
    ids = {id_ for match in matches for id_ in (match.a_id, match.b_id)}
    documents = {document.id: document for document in load_documents(corpus, list(ids))}
    for match in matches:
        for part in match.by_passage():
            [passage] = part.passages
            a, b = passage.a_span, passage.b_span
            scores = {
                "score": part.score,
                "local": part.local,
                "global": match.global_score,
                "expected": part.expected,
            }
            pair = Pair(
                a=side_of(documents[match.a_id], a),
                b=side_of(documents[match.b_id], b),
                run=run.id,
                run_name=run.name,
                method=run.engine,
                scores={name: score for name, score in scores.items() if score is not None},
            )
            yield Reviewed(passage_key(match, passage), pair, False)


def _rows(
    corpus: Corpus, run: AlignmentRun, corrections: Mapping[str, list[Step]], verdicts: Verdicts
) -> Iterator[Reviewed]:
    a, b = (load_document(corpus, id_) for id_ in run.documents)
    alignment = load_alignment(corpus, run.id)
    engine = alignment.rows()
    versions = {name: corrected(engine, steps) for name, steps in corrections.items()}
    rivals = {name: versions.get(name, engine) for name in verdicts} if versions else {}
    a_numbers, b_numbers = map(numbering, (alignment.a, alignment.b), alignment.first)
    found = [row for rows in versions.values() or [engine] for row in _placed(run, rows)]
    if versions:
        # Someone who has corrected nothing may have accepted a row that all the others changed.
        plain = [said for name, said in verdicts.items() if name not in versions]
        found += [
            row
            for row in (_placed(run, engine) if plain else ())
            if any(said.get(row.key, UNJUDGED).accepted for said in plain)
        ]
        found.sort(key=lambda row: row.place)
    seen: set[Key] = set()
    for _, key, index, row, rows in found:
        if key in seen:
            continue
        seen.add(key)
        scores = {"similarity": row.similarity, "confidence": row.confidence}
        a_span, b_span = row.extent
        pair = Pair(
            a=side_of(a, a_span, a_numbers(a_span)),
            b=side_of(b, b_span, b_numbers(b_span)),
            run=run.id,
            run_name=run.name,
            method=run.engine,
            scores={name: score for name, score in scores.items() if score is not None},
            row=index + 1,
            shape=(len(row.a), len(row.b)),
            moved=bool(row.partner),
        )
        conflict = any(
            theirs is not rows and _accepts_otherwise(run, theirs, verdicts[name], row)
            for name, theirs in rivals.items()
        )
        yield Reviewed(key, pair, conflict)


class _Placed(NamedTuple):
    """A pair or gap in one reviewer's version of a run."""

    place: tuple[int, bool]
    """Sorts the rows of several versions in the order of A. A gap follows the row before it."""
    key: Key
    position: int
    row: Row
    version: Sequence[Row]


def _placed(run: AlignmentRun, rows: Sequence[Row]) -> Iterator[_Placed]:
    keys = row_keys(run, rows)
    start = -1
    for index, row, _ in paired(rows):
        start = row.a[-1].start if row.a else start
        place = (row.a[0].start, False) if row.a else (start, True)
        yield _Placed(place, keys[index], index, row, rows)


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
