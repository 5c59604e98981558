"""A row of an original beside several translations, as it is handed to a writer."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from string import ascii_lowercase
from typing import Any

from textalign.formats.bitext.beads import format_bead
from textalign.formats.bitext.pairs import Pair, Side, fields_of, judgement_of
from textalign.model.documents import Document
from textalign.model.spans import Span

_WORST_FIRST = ("wrong", "unsure", None, "coarse", "correct")


def joined(sides: Iterable[Side]) -> list[Side]:
    """The sides that have text, with those that follow one another in the document as one."""
    pieces: list[Side] = []
    for side in sides:
        if not side.span:
            continue
        last = pieces[-1] if pieces else None
        if not (last and last.span and last.span.start <= side.span.start) or (
            side.document.text[last.span.end : side.span.start].strip()
        ):
            pieces.append(side)
            continue
        shift = side.span.start - last.span.start
        marks = {*last.marks, *(Span(start + shift, end + shift) for start, end in side.marks)}
        pieces[-1] = Side(
            side.document,
            Span(last.span.start, max(last.span.end, side.span.end)),
            range(last.sentences.start, max(last.sentences.stop, side.sentences.stop)),
            last.labels + side.labels,
            tuple(sorted(marks)),
        )
    return pieces


@dataclass(frozen=True)
class Cell:
    """One translation's part of a row. Side A of each of its pairs is the pivot."""

    document: Document
    pairs: Sequence[Pair]
    partial: bool = False
    """The pairs render less of the pivot than the row has, or run on into the next row."""
    continued: bool = False
    """A pair of an earlier row runs on into this one."""

    @cached_property
    def pieces(self) -> list[Side]:
        """There are several if the text comes from several places in the translation."""
        return joined(pair.b for pair in self.pairs)

    @property
    def text(self) -> str:
        return " ".join(piece.text for piece in self.pieces)

    @property
    def sentences(self) -> list[int]:
        return sorted({number for piece in self.pieces for number in piece.sentences})

    @cached_property
    def summary(self) -> Pair | None:
        """The pairs as one, with the worst of their verdicts and the lowest of their scores."""
        if len(pairs := self.pairs) < 2:
            return pairs[0] if pairs else None
        names = dict.fromkeys(name for pair in pairs for name in pair.scores)
        shapes = [pair.shape or (0, 0) for pair in pairs]
        return replace(
            pairs[0],
            verdict=min((pair.verdict for pair in pairs), key=_WORST_FIRST.index),
            bulk=any(pair.bulk for pair in pairs),
            note="\n".join(pair.note for pair in pairs if pair.note),
            moved=any(pair.moved for pair in pairs),
            shape=(sum(a for a, _ in shapes), sum(b for _, b in shapes)),
            scores={n: min(p.scores[n] for p in pairs if n in p.scores) for n in names},
        )


@dataclass(frozen=True)
class VersionRow:
    number: int
    """From 1, among the pivot's rows that are written."""
    pivot: Side
    """It has no span in the row of an addition."""
    cells: Sequence[Cell | None]
    """None for a translation that lacks the whole chapter."""

    @property
    def present(self) -> list[Cell]:
        return [cell for cell in self.cells if cell]

    @property
    def complete(self) -> bool:
        """Whether every version has pairs or gaps for all the row's text of the pivot."""
        wanted = set(self.pivot.sentences)
        return all(
            cell.continued or wanted <= {n for pair in cell.pairs for n in pair.a.sentences}
            for cell in self.present
        )

    @property
    def bead(self) -> str:
        return format_bead(self.pivot.sentences, *(cell.sentences for cell in self.present))


def letter(column: int) -> str:
    """`a` for the pivot, then `b`, `c` and so on, and `aa` after `z`."""
    more, last = divmod(column, len(ascii_lowercase))
    return (letter(more - 1) if more else "") + ascii_lowercase[last]


def version_record(row: VersionRow) -> dict[str, Any]:
    """A row as a flat record: all the texts first, and then the fields of each."""
    columns = [{"sentences": list(row.pivot.sentences)} | fields_of(row.pivot)]
    for cell in row.cells:
        if not cell:
            columns.append({})
            continue
        whole = cell.pieces[0] if len(cell.pieces) == 1 else Side(cell.document, None)
        fields = judgement_of(cell.summary) if cell.summary else {}
        fields |= {"partial": cell.partial, "sentences": cell.sentences}
        columns.append(fields | fields_of(whole))
    texts = [row.pivot.text, *(cell.text if cell else "" for cell in row.cells)]
    record: dict[str, Any] = {f"{letter(k)}_text": text for k, text in enumerate(texts)}
    record["row"] = row.number
    return record | {
        f"{letter(k)}_{name}": value
        for k, fields in enumerate(columns)
        for name, value in fields.items()
    }
