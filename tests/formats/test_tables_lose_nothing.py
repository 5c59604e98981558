"""Each piece of a table's or a memory's text is kept, or is counted as left out.

Every piece is written in characters of its own, so that the count can be checked exactly.
"""

import csv
import io
import json
from itertools import count

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from formats.sample_files import read
from packing import workbook

FIRST = 0x20000


class Pieces:
    def __init__(self, data):
        self._draw, self._numbers, self.written = data.draw, count(FIRST), set()

    def __call__(self, least=0):
        piece = "".join(chr(next(self._numbers)) for _ in range(self.number(least, 2)))
        self.written.update(piece)
        return piece

    def number(self, least, most):
        return self._draw(st.integers(least, most))

    def some(self, *templates):
        """Up to three of the templates, with a new piece for each `{}`."""
        chosen = self._draw(st.lists(st.sampled_from(templates), max_size=3))
        return "".join(t.format(*(self() for _ in range(t.count("{}")))) for t in chosen)

    def check(self, contents):
        kept = json.dumps(
            [(d.title, d.text, d.metadata, d.units) for d in contents.drafts], ensure_ascii=False
        )
        assert len(self.written - set(kept)) == contents.left_out.total()


@pytest.mark.parametrize("form", ["csv", "xlsx", "json"])
@pytest.mark.parametrize("kind", ["songs", "one text", "pairs"])
@settings(max_examples=12)
@given(data=st.data())
def test_tables(form, kind, data):
    piece = Pieces(data)
    header = ["source", "target", "memo"] if kind == "pairs" else ["title", "text", "memo"]
    rows = [[piece(1) for _ in header]]
    rows += [[piece() for _ in header] for _ in range(piece.number(0, 5))]
    above = piece()
    if form == "json":
        records = [dict(zip(header, row, strict=True)) for row in rows]
        content = json.dumps({"about": above, "artist": piece(), "rows": records})
    elif form == "csv":
        csv.writer(text := io.StringIO()).writerows([[above], header, *rows])
        content = text.getvalue()
    else:
        content = workbook(table=[[above], header, *rows], memo=[[piece()]])
    contents = read(f"a.{form}", content, as_document=kind == "one text")
    if form == "json":  # The artist is also in the size of each row that has no text.
        artist = json.loads(content)["artist"]
        sides = header[:2] if kind == "pairs" else ["text"]
        empty = sum(not any(map(record.get, sides)) for record in records)
        contents.left_out["rows with no text"] -= len(artist) * empty
    piece.check(contents)


INLINE = ["{}", "<ph>{}</ph>{}", "<bpt>{}<sub>{}</sub></bpt>{}", '<ph type="lb"/>{}']
INLINE += ["<ph>&amp;nbsp;</ph>{}", "<hi>{}</hi>{}"]


@settings(max_examples=40)
@given(st.data())
def test_tmx(data):
    piece = Pieces(data)

    def around():
        return piece.some("<note>{}</note>", '<prop type="x-a">{}</prop>')

    def unit(least):
        variants = "".join(
            f'<tuv xml:lang="{tag}">{around()}<seg>{piece(least)}{piece.some(*INLINE)}</seg></tuv>'
            for tag in ["ja", "en", "de", "en"][: piece.number(2 * least, 4)]
        )
        return f"<tu>{around()}{variants}</tu>"

    body = unit(1) + "".join(unit(0) for _ in range(piece.number(0, 3)))
    memory = f"<tmx><header>{around()}</header><body>{body}</body></tmx>"
    piece.check(read("a.tmx", memory, pair_columns=("ja", "en")))


@pytest.mark.parametrize("version", ["1.2", "segmented 1.2", "2.0"])
@settings(max_examples=25)
@given(data=st.data())
def test_xliff(version, data):
    piece = Pieces(data)

    def text(least):
        return piece(least) + piece.some(*INLINE, '<mrk mtype="x-sdl-deleted">{}</mrk>{}')

    def marked(least):
        marks = range(piece.number(least, 2))
        return "".join(f'{piece()}<mrk mtype="seg" mid="{n}">{text(least)}</mrk>' for n in marks)

    def around():
        return piece.some("<note>{}</note>", "<alt-trans><target>{}</target></alt-trans>")

    def unit(least):
        if version == "segmented 1.2":
            both = f"<seg-source>{marked(least)}</seg-source><target>{marked(0)}</target>"
        else:
            both = f"<source>{text(least)}</source><target>{text(0)}</target>"
        if version == "2.0":
            return f"<unit>{around()}<segment>{both}</segment></unit>"
        return f"<trans-unit>{both}{around()}</trans-unit>"

    units = unit(1) + "".join(around() + unit(0) for _ in range(piece.number(0, 3)))
    piece.check(read("a.xlf", f"<xliff><file>{around()}<group>{units}</group></file></xliff>"))
