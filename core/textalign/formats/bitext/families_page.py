"""A page that reports a scan: who shares with whom, and each family with its members."""

from collections.abc import Iterator, Sequence
from typing import BinaryIO, NamedTuple

from textalign.formats.bitext.html_page import document_name, passage_cell, sources, verdict_word
from textalign.formats.bitext.html_parts import page_head, shown, small
from textalign.formats.bitext.pairs import Side
from textalign.model.sharing import SharingTable
from textalign.wording import in_turn, tr, trn

_MOST_CELLS = 30
_MEMBERS = '<table><colgroup><col class="name"><col></colgroup><tbody>'


class ReportedFamily(NamedTuple):
    heading: str
    verdict: str | None
    note: str
    members: Sequence[Side]


def write_families_page(
    name: str, families: Sequence[ReportedFamily], table: SharingTable | None, file: BinaryIO
) -> None:
    file.writelines(f"{line}\n".encode() for line in _lines(name, families, table))


def _lines(
    name: str, families: Sequence[ReportedFamily], table: SharingTable | None
) -> Iterator[str]:
    title = tr("Shared passages: {name}", name=name)
    about = in_turn(
        trn("{n:,} family.", "{n:,} families.", len(families)),
        tr("A family is one passage with all the texts that have it, oldest first."),
        tr("The words that a text shares with its closest match are marked."),
        tr("“By chance” is how many passages this good would be expected among unrelated texts."),
    )
    yield f"{page_head(title)}<h1>{shown(title)}</h1>\n<p>{shown(about)}</p>"
    if table and table.cells:
        yield from _sharing(table)
    yield f"<h2>{shown(tr('Families'))}</h2>"
    for heading, verdict, note, members in families:
        yield f"<h3>{shown(heading)} {shown(verdict_word(verdict))}</h3>{small(note)}{_MEMBERS}"
        for side in members:
            name = document_name(side.document, "book", "year")
            yield f"<tr><td>{name}</td>{passage_cell(side)}</tr>"
        yield "</tbody></table>"
    documents = {side.document.id: side.document for family in families for side in family.members}
    yield f"<h2>{shown(tr('Texts'))}</h2>"
    yield sources([documents[id_] for id_ in sorted(documents)])
    yield "</html>"


def _sharing(table: SharingTable) -> Iterator[str]:
    yield f"<h2>{shown(tr('Who shares with whom'))}</h2>"
    if len(ranked := table.ranked()) > _MOST_CELLS:
        yield small(tr("The first {shown} of {count:,}.", shown=_MOST_CELLS, count=len(ranked)))
    heads = table.field, table.field, tr("families"), tr("passages")
    yield f"<table><thead><tr>{''.join(f'<th>{shown(head)}</th>' for head in heads)}</tr></thead>"
    for row, column in ranked[:_MOST_CELLS]:
        cell, names = table.cells[row, column], (table.rows[row].label, table.columns[column].label)
        texts = *names, cell.shown("families"), cell.shown("passages")
        yield f"<tr>{''.join(f'<td>{shown(text)}</td>' for text in texts)}</tr>"
    yield "</table>"
