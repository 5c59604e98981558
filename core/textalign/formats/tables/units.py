"""Documents whose sentences the file marks out itself, and alignments between two of them."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import accumulate
from typing import NamedTuple

from textalign.formats.reading import Contents, ImportedAlignment
from textalign.model.documents import Draft, Unit
from textalign.model.rows import Bead
from textalign.model.spans import Span
from textalign.model.verdicts import Judgement
from textalign.wording import tr


@dataclass(slots=True)
class Segment:
    """A cell of a table or a segment of a translation memory, which becomes one sentence."""

    text: str
    labels: dict[str, str]
    place: int = 0
    """Segments are put in this order, if the file gives one. Equal ones keep the file's order."""

    def add_labels(self, labels: dict[str, str]) -> None:
        """Take in the labels of another row that the same merged cell covers."""
        for name, value in labels.items():
            known = self.labels.setdefault(name, value)
            if not (known == value or known.endswith(f", {value}")):
                self.labels[name] = f"{known}, {value}"


class Paired(NamedTuple):
    """A row of an alignment made elsewhere. One with an empty side is a gap."""

    a: list[Segment]
    b: list[Segment]
    similarity: float | None = None
    confidence: float | None = None
    judgement: Judgement | None = None
    moved: bool = False


def with_segments(draft: Draft, segments: Sequence[Segment]) -> Draft:
    """The draft with the segments as its text, one a line."""
    texts = [segment.text for segment in segments]
    starts = list(accumulate([len(text) + 1 for text in texts], initial=0))
    spans = map(Span, starts, [start - 1 for start in starts[1:]])
    units = tuple(map(Unit, spans, [segment.labels for segment in segments]))
    return replace(draft, text="\n".join(texts), units=units, split="line")


def aligned_contents(
    format: str, drafts: Sequence[Draft], rows: Sequence[Paired], reviewer: str | None = None
) -> Contents:
    """Two documents and their alignment. `drafts` give all about them but their texts."""
    contents = Contents(format)
    numbers: list[list[range]] = []
    for draft, cells in zip(
        drafts, ([row.a for row in rows], [row.b for row in rows]), strict=True
    ):
        segments: list[Segment] = []
        numbers.append([range(0)] * len(rows))
        places = [cell[0].place if cell else 0 for cell in cells]
        for position in sorted(range(len(rows)), key=places.__getitem__):
            first = len(segments)
            segments += cells[position]
            numbers[-1][position] = range(first, len(segments))
        if segments:
            contents.drafts.append(with_segments(draft, segments))
    if len(contents.drafts) == 2:
        beads = [
            Bead(a, b, row.similarity, row.confidence)
            for a, b, row in zip(*numbers, rows, strict=True)
        ]
        moved = frozenset(k for k, row in enumerate(rows) if row.moved)
        judgements = {k: row.judgement for k, row in enumerate(rows) if row.judgement}
        contents.alignments.append(ImportedAlignment(0, 1, beads, moved, judgements, reviewer))
        if judgements:
            contents.notes.append(tr("rows with a verdict or a note: {n:,}", n=len(judgements)))
    elif contents.drafts:
        title = contents.drafts[0].title
        contents.notes.append(tr("{title} has nothing on its other side, and no run", title=title))
    return contents
