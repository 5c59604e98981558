"""A page with a collation's table and its list of variants, which needs nothing but itself."""

from collections.abc import Iterator
from typing import BinaryIO
from unicodedata import east_asian_width

from textalign.formats.bitext.html_parts import page_head, shown
from textalign.model.collation import LINE_BREAK, Collation
from textalign.wording import tr, trn

_STYLE = """<style>
dl { display: grid; grid-template-columns: auto 1fr; gap: 0 .8rem; margin: .6rem 0; }
dt { font-weight: bold; } dd { margin: 0; }
.score { width: auto; table-layout: auto; margin: 1rem 0; break-inside: avoid; }
.score th, .score td { padding: .05rem .45rem; border: 1px solid #8884; }
.score th { font-weight: bold; white-space: nowrap; }
.score caption { text-align: start; font-size: .8rem; opacity: .75; white-space: nowrap; }
.variant { background: #f5c54230; }
.changed { font-weight: bold; text-decoration: underline dotted; }
ins, .added { background: #2ea04330; text-decoration: underline; }
del, .dropped { background: #d0303025; }
.variant, ins, del { print-color-adjust: exact; }
.running { white-space: pre-wrap; }
</style>
"""
_ROW_WIDTH = 100
"""In half-width characters. A table that would be wider is continued below."""
_ABSENT = "—"


def write_html(collation: Collation, file: BinaryIO) -> None:
    file.writelines(f"{piece}\n".encode() for piece in _page(collation))


def _page(collation: Collation) -> Iterator[str]:
    base, count = collation.witnesses[0], len(collation.variants)
    yield f"{page_head(base.label)}{_STYLE}<h1>{shown(base.label)}</h1>\n<dl>"
    for witness in collation.witnesses:
        yield f"<dt>{witness.siglum}</dt><dd>{shown(witness.label)}</dd>"
    variants = trn("{n:,} variant.", "{n:,} variants.", count)
    yield f"</dl>\n<p>{shown(variants)} {shown(collation.options.describe())}</p>"
    language = f'lang="{shown(base.language)}"'
    if len(collation.witnesses) == 2:
        yield f"<h2>{shown(tr('Differences'))}</h2>"
        yield f"<p><del>{shown(tr('Only in A'))}</del> <ins>{shown(tr('Only in B'))}</ins></p>"
        yield f'<p class="running" {language}>{"".join(_redline(collation))}</p>'
    yield f"<h2>{shown(tr('Collation'))}</h2>"
    for columns in _rows(collation):
        caption = shown(tr("line {number}", number=collation.line(columns[0])))
        yield f'<table class="score" {language}><caption>{caption}</caption>'
        for number, witness in enumerate(collation.witnesses):
            cells = "".join(_cell(collation, column, number) for column in columns)
            yield f'<tr><th scope="row">{witness.siglum}</th>{cells}</tr>'
        yield "</table>"
    if count:
        heads = "".join(f"<th>{witness.siglum}</th>" for witness in collation.witnesses)
        yield f'<h2>{shown(tr("Variants"))}</h2>\n<table {language}><col class="number">'
        yield f"<thead><tr><th>{shown(tr('line'))}</th>{heads}</tr></thead><tbody>"
        for column in collation.variants:
            cells = "".join(
                f'<td class="{collation.columns[column].change(k)}">{_words(reading)}</td>'
                for k, reading in enumerate(collation.readings(column))
            )
            yield f"<tr><th>{collation.line(column)}</th>{cells}</tr>"
        yield "</tbody></table>"
    yield "</html>"


def _redline(collation: Collation) -> Iterator[str]:
    """One running text: what the first witness has is struck out, and the second's follows."""
    for number, column in enumerate(collation.columns):
        (before, old, old_after), (_, new, after) = (collation.cell(number, k) for k in (0, 1))
        if not column.is_variant:
            yield shown(before + old + (old_after or after.replace("\n", "")))
            continue
        marked = (
            f"<{tag}>{shown(words.replace(chr(10), LINE_BREAK + chr(10)))}</{tag}>"
            for tag, words in (("del", old), ("ins", new))
            if words
        )
        yield shown(before) + "".join(marked) + shown(old_after if old else after)


def _rows(collation: Collation) -> Iterator[list[int]]:
    row: list[int] = []
    used = 0
    for column in range(len(collation.columns)):
        width = 2 + max(map(_width, collation.readings(column)))
        if row and used + width > _ROW_WIDTH:
            yield row
            row, used = [], 0
        row.append(column)
        used += width
    if row:
        yield row


def _width(text: str) -> int:
    return len(text) if text.isascii() else sum(1 + (east_asian_width(c) in "WF") for c in text)


def _words(reading: str) -> str:
    return shown(reading.replace("\n", LINE_BREAK)) or _ABSENT


def _cell(collation: Collation, number: int, witness: int) -> str:
    before, words, after = collation.cell(number, witness)
    before, after = (
        f'<span class="context">{_words(text)}</span>' if text.strip(" ") else ""
        for text in (before, after)
    )
    if not (column := collation.columns[number]).is_variant:
        return f"<td>{before}{_words(words)}{after}</td>"
    reading = f'<span class="{column.change(witness)}">{_words(words)}</span>'
    return f'<td class="variant">{before}{reading}{after}</td>'
