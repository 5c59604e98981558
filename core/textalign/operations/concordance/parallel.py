"""The translations of hits, from the rows of an alignment."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from textalign.arrays import Ints
from textalign.model.rows import SIDES, SideIndex, paired
from textalign.model.runs import AlignmentRun
from textalign.model.spans import Span
from textalign.model.steps import corrected
from textalign.model.verdicts import DECISION, key_of
from textalign.operations.concordance.rare_words import (
    MOST_LEFT,
    MOST_LINKED,
    linked_words,
)
from textalign.operations.concordance.scope import Recent, Scope
from textalign.progress import Progress
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.history import corrections_by_reviewer, work_stamp
from textalign.store.verdicts import load_verdicts
from textalign.text.language import primary
from textalign.wording import tr
from textalign.words.concordance.hits import Hits
from textalign.words.concordance.renderings import RowWords, find_renderings, share_renderings


class Translations(NamedTuple):
    """For each hit, what the alignment pairs it with."""

    rows: Ints
    """The row's place among the reviewer's."""
    homes: Ints
    """The other document's place in the scope."""
    spans: Ints
    """The other side of the row. It is empty for a gap, and for a row that was judged wrong."""
    renderings: Ints
    """The span of the corresponding words, which is empty if none was found."""
    lemmas: Ints
    """Equal for renderings that have the same dictionary forms."""

    def only(self, chosen: Ints) -> "Translations":
        return Translations(*(array[chosen] for array in self))


@dataclass(frozen=True)
class _Rows:
    """A reviewer's rows, with moved text beside its partner."""

    homes: Sequence[int]
    """The places of A and B in the scope."""
    numbers: Ints
    spans: Ints
    """By row and side, the start and end."""
    words: Sequence[RowWords]
    """For each side. Rows that are gaps or were judged wrong have no words."""


_rows: Recent[_Rows] = Recent(2)


def translate_hits(
    corpus: Corpus, run: AlignmentRun, reviewer: str, scope: Scope, hits: Hits, progress: Progress
) -> tuple[Hits, Translations]:
    """The hits that lie in the aligned range, with their translations."""
    ids = [listing.id for listing in scope.listings]
    homes = [ids.index(id_) for id_ in run.documents]
    key = corpus.path, scope, run.id, run.created, reviewer, work_stamp(corpus)
    rows = _rows.get(key, lambda: _load_rows(corpus, run, reviewer, scope, homes, progress))
    kept: list[Ints] = []
    parts = []
    for side in SIDES:
        here = np.flatnonzero(hits.homes == homes[side])
        places = _rows_holding(rows.spans[:, side], hits.starts[here], hits.ends[here])
        if side and run.a_id == run.b_id:
            places[np.isin(here, kept[0])] = -1
        kept.append(here[places >= 0])
        progress.check()
        parts.append(_translations(scope, hits.only(kept[-1]), places[places >= 0], rows, side))
    order = np.argsort(both := np.concatenate(kept))
    translations = Translations(*map(np.concatenate, zip(*parts, strict=True)))
    return hits.only(both[order]), translations.only(order)


def _translations(
    scope: Scope, hits: Hits, places: Ints, rows: _Rows, side: SideIndex
) -> Translations:
    """For hits on one side, which are in the rows at `places`."""
    homes = rows.homes[side], rows.homes[1 - side]
    source, target = rows.words[side], rows.words[1 - side]
    languages = (
        primary(scope.listings[homes[0]].language),
        primary(scope.listings[homes[1]].language),
    )
    own = rows.spans[places, side]
    others = rows.spans[places, 1 - side] * (target.ends > target.starts)[places, None]
    spans = np.column_stack([hits.starts, hits.ends])
    words = find_renderings(source, target, places, spans, languages[0] == languages[1])

    table = target.table
    left = np.flatnonzero((words[:, 0] < 0) & (others[:, 1] > 0))
    for _ in range(MOST_LINKED if len(left) <= MOST_LEFT else 0):
        if not len(left):
            break
        hit = left[len(left) // 2]
        sides = Span(*own[hit].tolist()), Span(*others[hit].tolist())
        texts = hits.texts[homes[0]], hits.texts[homes[1]]
        if linked := linked_words(Span(*spans[hit].tolist()), sides, texts, languages):
            first, stop = np.searchsorted(table.spans[:, 0], linked)
            words[hit] = -1 if table.grammatical[first:stop].all() else (first, stop - 1)
            words[left] = share_renderings(target, places[left], words[left])
        left = left[(words[left, 0] < 0) & (left != hit)]

    found = np.flatnonzero(words[:, 0] >= 0)
    first, last = words[found].T
    renderings, lemmas = np.zeros_like(words), np.zeros(len(words), np.int64)
    renderings[found] = np.column_stack([table.spans[first, 0], table.spans[last, 1]])
    # The two texts number their lemmas separately, so the sign tells the side.
    ends = table.lemmas[first].astype(np.int64) << 32 | table.lemmas[last]
    lemmas[found] = (ends + 1) * (1 if side else -1)
    other = np.full(len(hits), homes[1])
    return Translations(rows.numbers[places], other, others, renderings, lemmas)


def _rows_holding(spans: Ints, starts: Ints, ends: Ints) -> Ints:
    """The first row that each hit overlaps, or -1. Moved text puts the rows out of order."""
    rows = np.argsort(spans[:, 1], kind="stable")
    rows = np.append(rows, -1)[np.searchsorted(spans[rows, 1], starts, "right")]
    return np.where(spans[rows, 0] < ends, rows, -1)


def _load_rows(
    corpus: Corpus,
    run: AlignmentRun,
    reviewer: str,
    scope: Scope,
    homes: Sequence[int],
    progress: Progress,
) -> _Rows:
    progress.report(tr("Reading the alignment"))
    steps = corrections_by_reviewer(corpus, run.id).get(reviewer, [])
    rows = corrected(load_alignment(corpus, run.id).rows(), steps)
    numbered = dict(enumerate(rows))
    if any(row.partner for row in rows):
        numbered = {index: row for index, row, _ in paired(rows)}
    extents = [row.extent for row in numbered.values()]
    spans = np.array([(*(a or (0, 0)), *(b or (0, 0))) for a, b in extents]).reshape(-1, 2, 2)
    verdicts = load_verdicts(corpus, run)
    judged = {**verdicts.get(reviewer, {}), **verdicts.get(DECISION, {})}
    wrong = {key for key, judgement in judged.items() if judgement.verdict == "wrong"}
    sound = np.array(
        [bool(a and b) and key_of(run.a_id, a, run.b_id, b) not in wrong for a, b in extents]
    )
    tables = [scope.batch(corpus, range(home, home + 1)).words(progress) for home in homes]
    words = [RowWords.of(tables[side], spans[:, side] * sound[:, None]) for side in SIDES]
    return _Rows(homes, np.array(list(numbered)), spans, words)
