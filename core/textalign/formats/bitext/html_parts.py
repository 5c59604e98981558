"""The parts of a page that needs nothing but itself: its head, and texts with marks and ruby."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from html import escape

from textalign.formats.bitext.pairs import Side
from textalign.model.spans import Span
from textalign.wording import language

_STYLE = """
:root { color-scheme: light dark; }
body { font: 1rem/1.8 system-ui, sans-serif; max-width: 80rem; margin: 2rem auto; padding: 0 1rem; }
h1 { font-size: 1.4rem; margin: 0; } h2 { font-size: 1.15rem; margin: 2rem 0 0; }
h3 { font-size: 1rem; margin: 0; }
p { margin: .2rem 0 .8rem; }
table { width: 100%; table-layout: fixed; border-collapse: collapse; margin-bottom: 3rem; }
th, td { padding: .4rem .7rem; border-bottom: 1px solid #8886; text-align: start; }
th, td { vertical-align: top; overflow-wrap: anywhere; }
thead th { position: sticky; top: 0; background: Canvas; box-shadow: 0 1px #888; }
td { white-space: pre-wrap; line-break: strict; }
col.number { width: 5rem; } col.judgement { width: 10rem; } col.name { width: 16rem; }
tbody th { font-weight: normal; font-variant-numeric: tabular-nums; }
tr { break-inside: avoid; }
small { display: block; font-weight: normal; line-height: 1.5; opacity: .75; }
cite { display: block; font-style: normal; font-weight: bold; }
mark { color: inherit; background: #f5c54238; border-bottom: 1px dotted #a87400; }
mark, .gap, .wrong { print-color-adjust: exact; }
.context { opacity: .5; }
.gap { background: #8882; }
.wrong { background: #d0303018; }
"""
_CONTROL = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f]")


def page_head(title: str) -> str:
    policy = "default-src 'none'; style-src 'unsafe-inline'"
    return (
        f'<!DOCTYPE html>\n<html lang="{language()}">\n<meta charset="utf-8">\n'
        f'<meta http-equiv="Content-Security-Policy" content="{policy}">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<style>{_STYLE}</style>\n<title>{shown(title)}</title>\n"
    )


def shown(text: str) -> str:
    """Text that stays text, with control characters as their visible symbols."""
    return _CONTROL.sub(lambda found: chr(0x2400 + ord(found[0])), escape(text))


def small(*lines: str) -> str:
    """Each line of plain text that is not empty, in small print."""
    return "".join(f"<small>{shown(line)}</small>" for line in lines if line)


def annotated(side: Side) -> str:
    """A side's text with its marks, and with the ruby that lies wholly within it."""
    text, (offset, end) = side.text, side.span or (0, 0)
    ruby = side.document.structure.ruby
    first, stop = (bisect_left(ruby, at, key=lambda each: each.span.start) for at in (offset, end))
    pieces, done = [], 0
    for span, reading in ruby[first:stop]:
        if span.end <= end and span.start - offset >= done:
            pieces.append(_marked(text, side.marks, done, span.start - offset))
            base = _marked(text, side.marks, span.start - offset, done := span.end - offset)
            pieces.append(f"<ruby>{base}<rt>{shown(reading)}</rt></ruby>")
    return "".join([*pieces, _marked(text, side.marks, done, len(text))])


def _marked(text: str, marks: Sequence[Span], start: int, end: int) -> str:
    """The text from `start` to `end`, with as much of each mark as lies there."""
    pieces = []
    for index in range(bisect_left(marks, start + 1, key=lambda mark: mark.end), len(marks)):
        left, right = max(marks[index].start, start), min(marks[index].end, end)
        if left >= end:
            break
        pieces.append(f"{shown(text[start:left])}<mark>{shown(text[left:right])}</mark>")
        start = right
    return "".join([*pieces, shown(text[start:end])])
