"""The shared rows of several versions, made of the pairs of their runs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from textalign.formats.bitext.pairs import Pair, Side
from textalign.formats.bitext.versions import Cell, VersionRow, joined, version_record
from textalign.model.spans import Span
from textalign.operations.pairs import aligned_pairs, numbering, side_of
from textalign.operations.versions.choosing import Version
from textalign.review.pivot import SharedRows, footprints
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.documents import load_document

__all__ = ["VersionRow", "aligned_rows", "version_record", "version_rows"]


def _pivot_first(version: Version, pairs: Sequence[Pair]) -> Sequence[Pair]:
    if not version.pivot_side:
        return pairs
    return [replace(p, a=p.b, b=p.a, shape=p.shape and (p.shape[1], p.shape[0])) for p in pairs]


def version_rows(
    corpus: Corpus, chapter: Sequence[Version | None], chosen: Sequence[Sequence[Pair]]
) -> Iterator[VersionRow]:
    """The rows that hold the `chosen` pairs of each version.

    If the runs split the pivot differently, its sentences have the numbers of the finest.
    """
    versions = [version for version in chapter if version]
    pivot = load_document(corpus, versions[0].pivot_id)
    documents = [load_document(corpus, version.document_id) for version in versions]
    alignments = [(load_alignment(corpus, v.run.id), v.pivot_side) for v in versions]
    splits = [((each.a, each.b)[side], each.first[side]) for each, side in alignments]
    numbers = numbering(*max(splits, key=lambda split: len(split[0])))
    columns = [_pivot_first(v, pairs) for v, pairs in zip(chapter, chosen, strict=True) if v]
    shared = SharedRows([footprints(pair.a.span for pair in pairs) for pairs in columns])
    reach = [0] * len(versions)  # How far into the pivot each version's pairs have come.
    for row in range(len(shared)):
        held = [[pairs[i] for i in shared.pairs_in(row, k)] for k, pairs in enumerate(columns)]
        before = reach
        reach = [
            max([far, *(pair.a.span.end for pair in pairs if pair.a.span)])
            for far, pairs in zip(before, held, strict=True)
        ]
        if span := shared.stretch(row):
            words = pivot.text[span.start : min(span.end, max(reach))].rstrip()
            span = Span(span.start, span.start + len(words))
        cells = (
            Cell(document, pairs, _is_partial(pairs, span), bool(span and far > span.start))
            for document, pairs, far in zip(documents, held, before, strict=True)
        )
        original = side_of(pivot, span, numbers(span))
        yield VersionRow(row + 1, original, [next(cells) if v else None for v in chapter])


def _is_partial(pairs: Sequence[Pair], span: Span | None) -> bool:
    rendered: list[Side] = joined(pair.a for pair in pairs if pair.b.span)
    return bool(rendered) and [side.span for side in rendered] != [span]


def aligned_rows(corpus: Corpus, versions: Sequence[Version]) -> Iterator[VersionRow]:
    """The rows as the engine gave them, without anyone's verdicts."""
    return version_rows(corpus, versions, [list(aligned_pairs(corpus, v.run)) for v in versions])
