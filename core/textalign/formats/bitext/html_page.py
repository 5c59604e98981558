"""A page that shows pairs side by side, and needs nothing but itself."""

import re
from collections.abc import Sequence
from html import escape
from itertools import groupby
from typing import BinaryIO

from textalign.formats.bitext.pairs import Pair, Side, labels_of

_HEAD = """<!DOCTYPE html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<style>
:root { color-scheme: light dark; }
body { font: 1rem/1.7 system-ui, sans-serif; max-width: 80rem; margin: 2rem auto; padding: 0 1rem; }
table { width: 100%; table-layout: fixed; border-collapse: collapse; margin-bottom: 3rem; }
th, td { padding: .4rem .7rem; border-bottom: 1px solid #8886; text-align: start; }
td { vertical-align: top; white-space: pre-wrap; overflow-wrap: anywhere; line-break: strict; }
th:last-child { width: 9rem; }
tr { break-inside: avoid; }
small { display: block; font-weight: normal; opacity: .75; }
.gap { background: #8882; }
</style>
"""
CREDITS = ("author", "artist", "translator", "licence")
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f]")


def write_page(pairs: Sequence[Pair], file: BinaryIO) -> None:
    """One table for each run and pair of documents."""
    tables = [
        list(group)
        for _, group in groupby(pairs, lambda p: (p.run, p.a.document.id, p.b.document.id))
    ]
    first = pairs[0]
    title = f"{first.a.document.label} ↔ {first.b.document.label}"
    file.write(f"{_HEAD}<title>{_shown(title if len(tables) == 1 else 'Pairs')}</title>\n".encode())
    for table in tables:
        first = table[0]
        run = _shown(f"run {first.run}, {first.method}")
        heading = f"{_heading(first.a)}{_heading(first.b)}<th>{_small(run)}</th>"
        file.write(f"<table>\n<thead><tr>{heading}</tr></thead>\n<tbody>\n".encode())
        for pair in table:
            file.write(f"<tr>{_cell(pair.a)}{_cell(pair.b)}{_judgement(pair)}</tr>\n".encode())
        file.write(b"</tbody>\n</table>\n")
    file.write(b"</html>\n")


def _shown(text: str) -> str:
    """Text that stays text, with control characters as their visible symbols."""
    return _CONTROL.sub(lambda found: chr(0x2400 + ord(found[0])), escape(text))


def _small(html: str) -> str:
    return f"<small>{html}</small>" if html else ""


def _heading(side: Side) -> str:
    document = side.document
    credits = (f"{name}: {value}" for name in CREDITS if (value := document.metadata.get(name)))
    below = "".join(_small(_shown(credit)) for credit in credits)
    return f'<th lang="{_shown(document.language)}">{_shown(document.title)}{below}</th>'


def _cell(side: Side) -> str:
    if not side.span:
        return f'<td class="gap">{_small("gap")}</td>'
    labels = _small(_shown(" ".join(labels_of(side).values())))
    return f'<td lang="{_shown(side.document.language)}">{labels}{_shown(side.text)}</td>'


def _judgement(pair: Pair) -> str:
    verdict = f"{pair.verdict or ''}{' (in bulk)' if pair.bulk else ''}"
    lines = [*(f"{name} {score:.2f}" for name, score in pair.scores.items()), pair.note]
    return f"<td>{_shown(verdict)}{''.join(_small(_shown(line)) for line in lines)}</td>"
