"""A page that shows an original beside all its translations."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import BinaryIO

from textalign.formats.bitext.html_page import (
    contents,
    document_name,
    side_cell,
    sources,
    verdict_name,
)
from textalign.formats.bitext.html_parts import annotated, page_head, shown, small
from textalign.formats.bitext.versions import Cell, VersionRow
from textalign.wording import in_turn, tr, trn

_COLUMN_REM = 24
"""The greatest width of a column. The page widens with the number of versions."""


def write_versions_page(rows: Sequence[VersionRow], file: BinaryIO) -> None:
    """A section for each original, such as the chapters of a book."""
    chapters = [list(group) for _, group in groupby(rows, lambda row: row.pivot.document.id)]
    names = [chapter[0].pivot.document.title for chapter in chapters]
    title = names[0] if len(chapters) == 1 else tr("Versions")
    width = _COLUMN_REM * (len(rows[0].cells) + 1)
    file.write(
        f"{page_head(title)}<style>body {{ max-width: {width}rem; }}</style>\n"
        f"<h1>{shown(title)}</h1>\n".encode()
    )
    for heading, chapter in zip(contents(names), chapters, strict=True):
        file.write(f"{heading}{''.join(_chapter(chapter))}".encode())
    file.write(b"</html>\n")


def _chapter(rows: Sequence[VersionRow]) -> Iterator[str]:
    documents = [rows[0].pivot.document, *(cell.document for cell in rows[0].present)]
    about = [trn("{n:,} row.", "{n:,} rows.", len(rows))]
    if any(piece.marks for row in rows for cell in row.present for piece in cell.pieces):
        about.append(tr("The words that differ from the first column are marked."))
    about.append(tr("Under each translation are its own row numbers and sentence counts."))
    names = "".join(f"<th>{document_name(document)}</th>" for document in documents)
    yield f"<p>{shown(in_turn(*about))}</p>\n{sources(documents)}\n"
    yield '<table><colgroup><col class="number"></colgroup>'
    yield f"<thead><tr><th>#</th>{names}</tr></thead><tbody>\n"
    for row in rows:
        cells = side_cell(row.pivot) + "".join(map(_cell, row.present))
        yield f"<tr><th>{row.number}</th>{cells}</tr>\n"
    yield "</tbody></table>\n"


def _cell(cell: Cell) -> str:
    remarks = [tr("begins in the row above")] * cell.continued
    if not (whole := cell.summary):
        return f"<td>{small(*remarks)}</td>"
    remarks.append(", ".join("#{} {}:{}".format(p.row, *p.shape or "??") for p in cell.pairs))
    if not cell.pieces:
        remarks.append(tr("gap"))
    remarks += [tr("moved") * whole.moved, tr("not the same extent") * cell.partial]
    kind = "wrong" if whole.verdict == "wrong" else "" if cell.pieces else "gap"
    return (
        f'<td class="{kind}" lang="{shown(cell.document.language)}">'
        f"{' … '.join(map(annotated, cell.pieces))}"
        f"{small(' · '.join(filter(None, [*remarks, verdict_name(whole)])), whole.note)}</td>"
    )
