"""A page that shows an original beside all its translations."""

from collections.abc import Sequence
from typing import BinaryIO

from textalign.formats.bitext.html_page import document_name, side_cell, sources, verdict_name
from textalign.formats.bitext.html_parts import annotated, page_head, shown, small
from textalign.formats.bitext.versions import Cell, VersionRow
from textalign.wording import in_turn, tr, trn

_COLUMN_REM = 24
"""The greatest width of a column. The page widens with the number of versions."""


def write_versions_page(rows: Sequence[VersionRow], file: BinaryIO) -> None:
    documents = [rows[0].pivot.document, *(cell.document for cell in rows[0].cells)]
    about = [trn("{n:,} row.", "{n:,} rows.", len(rows))]
    if any(piece.marks for row in rows for cell in row.cells for piece in cell.pieces):
        about.append(tr("The words that differ from the first column are marked."))
    names = "".join(f"<th>{document_name(document)}</th>" for document in documents)
    file.write(
        f"{page_head(documents[0].title)}"
        f"<style>body {{ max-width: {_COLUMN_REM * len(documents)}rem; }}</style>\n"
        f"<h1>{shown(documents[0].title)}</h1>\n<p>{shown(in_turn(*about))}</p>\n"
        f'{sources(documents)}\n<table><colgroup><col class="number"></colgroup>'
        f"<thead><tr><th>#</th>{names}</tr></thead><tbody>\n".encode()
    )
    for number, row in enumerate(rows, 1):
        cells = side_cell(row.pivot) + "".join(map(_cell, row.cells))
        file.write(f"<tr><th>{number}</th>{cells}</tr>\n".encode())
    file.write(b"</tbody></table>\n</html>\n")


def _cell(cell: Cell) -> str:
    remarks = [tr("begins in the row above")] * cell.continued
    if not (whole := cell.summary):
        return f"<td>{small(*remarks)}</td>"
    if not cell.pieces:
        remarks.append(tr("gap"))
    remarks += [tr("moved") * whole.moved, tr("not the same extent") * cell.partial]
    kind = "wrong" if whole.verdict == "wrong" else "" if cell.pieces else "gap"
    return (
        f'<td class="{kind}" lang="{shown(cell.document.language)}">'
        f"{' … '.join(map(annotated, cell.pieces))}"
        f"{small(' · '.join(filter(None, [*remarks, verdict_name(whole)])), whole.note)}</td>"
    )
