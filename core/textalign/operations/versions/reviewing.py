"""One reviewer's work on several versions at once. Every step is a step of one version's run."""

from collections.abc import Sequence
from itertools import pairwise

from textalign.arrays import Ints
from textalign.model.documents import Document
from textalign.model.rows import Row, locate
from textalign.model.spans import Span
from textalign.operations.versions.choosing import Version, column_names
from textalign.review.pivot import SharedRows, footprints
from textalign.review.trail import Trail
from textalign.review.workbench import Workbench
from textalign.store.corpus import Corpus


class VersionsReview:
    """A Workbench for each version, and the rows that their pairs share as they now stand."""

    shared: SharedRows

    def __init__(self, corpus: Corpus, versions: Sequence[Version], reviewer: str) -> None:
        self.versions = versions
        self.pivot_name, *self.names = column_names(corpus, versions)
        with corpus.reading():
            self.benches = [Workbench(corpus, version.run, reviewer) for version in versions]
        self.trail = Trail({bench.run.id: bench for bench in self.benches}.__getitem__)
        self.shown = list(range(len(versions)))
        """The versions on view, in order. Only their pairs decide where a row ends."""
        self._footprints: dict[int, tuple[list[Row], Ints]] = {}
        self._laid_out: list[int] = []
        self.update()

    @property
    def pivot(self) -> Document:
        return self.benches[0].documents[self.versions[0].pivot_side]

    def update(self) -> None:
        """Follow whatever steps have been taken, and any change of the versions on view."""
        sides = zip(self.benches, self.versions, strict=True)
        if len({bench.documents[version.pivot_side].revision for bench, version in sides}) > 1:
            for bench in self.benches:
                bench.refresh()
        self.trail.record(self.benches)
        changed = self.shown != self._laid_out
        for k in self.shown:
            rows, side = self.benches[k].rows, self.versions[k].pivot_side
            if k not in self._footprints or self._footprints[k][0] != rows:
                self._footprints[k] = list(rows), footprints(row.extent[side] for row in rows)
                changed = True
        if changed:
            self._laid_out = list(self.shown)
            self.shared = SharedRows([self._footprints[k][1] for k in self.shown])

    def row_of(self, version: int, index: int) -> int:
        """The shared row that holds one of a version's own rows."""
        return int(self.shared.row_of[self.shown.index(version)][index])

    def pairs_in(self, row: int, version: int) -> list[int]:
        """The indices of those of a version's own rows that start in a shared row."""
        return self.shared.pairs_in(row, self.shown.index(version))

    def nearest_pair(self, row: int, version: int) -> int:
        """A version's first pair in a shared row or, if it has none there, its last before."""
        rows = self.shared.row_of[self.shown.index(version)]
        found = int(rows.searchsorted(row))
        return found if found < len(rows) and rows[found] == row else max(found - 1, 0)

    def runs_into(self, row: int, version: int) -> bool:
        """Whether one of a version's pairs starts in an earlier row, and covers some of this."""
        stretch, rows = self.shared.stretch(row), self.benches[version].rows
        side = self.versions[version].pivot_side
        if not stretch or (index := locate(rows, side, stretch.start)) == len(rows):
            return False
        return rows[index][side][0].start < stretch.start

    def pivot_sentences(self, row: int) -> list[Span]:
        """The pivot's text in a shared row, cut wherever any version starts a sentence."""
        if not (stretch := self.shared.stretch(row)):
            return []
        starts, end = {stretch.start}, stretch.start
        for k in self.shown:
            rows, side = self.benches[k].rows, self.versions[k].pivot_side
            for index in range(locate(rows, side, stretch.start), len(rows)):
                sentences = rows[index][side]
                if sentences and sentences[0].start >= stretch.end:
                    break
                starts.update(s.start for s in sentences if stretch.start < s.start < stretch.end)
                end = max(end, sentences[-1].end) if sentences else end
        edges, text = [*sorted(starts), min(end, stretch.end)], self.pivot.text
        return [Span(a, a + len(text[a:b].rstrip())) for a, b in pairwise(edges)]

    def confirm_row(self, row: int, versions: Sequence[int]) -> int:
        """Mark correct these versions' pairs in a row that have no verdict. Returns how many."""
        keys = {k: [self.benches[k].keys[i] for i in self.pairs_in(row, k)] for k in versions}
        count = 0
        try:
            for k in versions:
                bench = self.benches[k]
                bench.refresh()
                for key in keys[k]:
                    if key in bench.keys and not bench.judgement_of(key).verdict:
                        bench.judge(bench.keys.index(key), "correct")
                        count += 1
        finally:
            self.trail.record(self.benches, as_one=True)
        return count
