"""The characters of a PDF page with their places, turned so that lines run left to right."""

import ctypes
import math
import unicodedata
from collections import Counter
from functools import lru_cache
from itertools import pairwise
from typing import Any, Literal, NamedTuple

from textalign.formats.books.paragraphs import UNKNOWN_CHARACTER

Direction = Literal["right", "down", "left", "up", "mirrored"]
"""How lines run on the page as it is stored. "mirrored" is a script written right to left."""

Glyph = tuple[str, float, float, float, float, bool]
"""Its text, where it starts and ends along the line, its middle across the line, its font size,
and whether a space comes before it. Later lines have greater middles. All are in points."""

_Placed = tuple[str, float, float, float, float, float, bool]
"""Its text, left, top, right, bottom, font size, and whether a space comes before it."""

_LINE_END_HYPHEN = 2
"""PDFium's code for a hyphen that ends a line."""
_FEW_CHARACTERS = 120
_RADICALS = dict(zip("⺟⺠⻁⻄⻑⻘⻝⻤⻨⻩⻫⻭⻯⻲", "母民虎西長青食鬼麦黄斉歯竜亀", strict=True))


class GlyphPage(NamedTuple):
    glyphs: list[Glyph]
    direction: Direction
    width: float
    height: float
    outside: str
    """Text beyond the page's edge."""


def read_sheet(page: Any, usual: Direction) -> GlyphPage:
    """`usual` is the direction of the page before, which a nearly empty page most likely shares."""
    placed, outside, width, height = _placed(page)
    direction = _direction(placed, usual)
    if direction == "right":
        glyphs = [(c, x0, x1, (y0 + y1) / 2, size, gap) for c, x0, y0, x1, y1, size, gap in placed]
    elif direction == "down":
        glyphs = [
            (c, y0, y1, width - (x0 + x1) / 2, size, gap) for c, x0, y0, x1, y1, size, gap in placed
        ]
    elif direction == "up":
        glyphs = [
            (c, height - y1, height - y0, (x0 + x1) / 2, size, gap)
            for c, x0, y0, x1, y1, size, gap in placed
        ]
    else:
        top, sign = (height, -1) if direction == "left" else (0, 1)
        glyphs = [
            (c, width - x1, width - x0, top + sign * (y0 + y1) / 2, size, gap)
            for c, x0, y0, x1, y1, size, gap in placed
        ]
    if direction in ("down", "up"):
        width, height = height, width
    return GlyphPage(glyphs, direction, width, height, outside)


def _placed(page: Any) -> tuple[list[_Placed], str, float, float]:
    from pypdfium2 import raw

    left, bottom, right, top = page.get_bbox()
    _widen_blank_text(page)
    text_page = page.get_textpage()
    handle, box, matrix = text_page.raw, raw.FS_RECTF(), raw.FS_MATRIX()
    box_pointer = ctypes.byref(box)
    code_at, box_at = raw.FPDFText_GetUnicode, raw.FPDFText_GetLooseCharBox
    placed: list[_Placed] = []
    outside = []
    spaced = unmapped = False
    size, last_height, last_width = 1.0, math.inf, 0.0
    high_surrogate = 0
    for index in range(text_page.count_chars()):
        code = code_at(handle, index)
        if code in (32, 10, 13, 9, 0xA0):
            spaced |= code == 32 or code == 0xA0
            continue
        if 0xD800 <= code < 0xDC00:
            high_surrogate = code
            continue
        if 0xDC00 <= code < 0xE000 and high_surrogate:
            code = 0x10000 + (high_surrogate - 0xD800) * 0x400 + code - 0xDC00
        box_at(handle, index, box_pointer)
        x0, y0, x1, y1 = box.left, box.top, box.right, box.bottom
        # Asking for the size takes longest, and a box as high as the last is of the same font.
        if abs(y0 - y1 - last_height) > 0.01 or (last_width and abs(x1 - x0 - last_width) > 0.01):
            raw.FPDFText_GetMatrix(handle, index, matrix)
            size = abs(raw.FPDFText_GetFontSize(handle, index)) * math.hypot(matrix.c, matrix.d)
            if not max((y0 - y1) / 8, 0.1) < size < 1000:  # A bitmap font has no true size.
                size = max(y0 - y1, 1)
            last_height, last_width = y0 - y1, x1 - x0 if abs(matrix.b) > abs(matrix.a) else 0
            unmapped = raw.FPDFText_HasUnicodeMapError(handle, index) == 1
        text = _character(code, unmapped)
        if x1 < left or x0 > right or y0 < bottom or y1 > top:
            outside.append(text)
        elif math.isfinite(x0 + x1 + y0 + y1):
            placed.append((text, x0 - left, top - y0, x1 - left, top - y1, size, spaced))
        spaced = False
    text_page.close()
    return placed, "".join(outside), right - left, top - bottom


def _widen_blank_text(page: Any) -> None:
    """PDFium skips text that has no width, as when neither the file nor this machine has its font.

    An outline gives it one. The change is only in memory.
    """
    from pypdfium2 import raw

    left, bottom, right, top = (ctypes.c_float() for _ in range(4))
    for text in page.get_objects([raw.FPDF_PAGEOBJ_TEXT]):
        raw.FPDFPageObj_GetBounds(text.raw, left, bottom, right, top)
        if right.value - left.value < 0.02:
            raw.FPDFTextObj_SetTextRenderMode(text.raw, raw.FPDF_TEXTRENDERMODE_STROKE)
            raw.FPDFPageObj_SetStrokeWidth(text.raw, 1)
            raw.FPDFPageObj_Transform(text.raw, 1, 0, 0, 1, 0, 0)


@lru_cache(maxsize=1 << 14)
def _character(code: int, unmapped: bool) -> str:
    """The character as it was typed, where a font shows a ligature or a vertical form."""
    if code in (_LINE_END_HYPHEN, 0xFFFE):
        return "-"
    if code < 32 or code > 0x10FFFF or 0xD800 <= code < 0xE000 or (unmapped and code > 126):
        return UNKNOWN_CHARACTER
    character = chr(code)
    if 0xFB00 <= code <= 0xFB06 or 0x2F00 <= code <= 0x2FD5:
        return unicodedata.normalize("NFKC", character)
    if (parts := unicodedata.decomposition(character).split()) and parts[0] == "<vertical>":
        plain = ord(character := chr(int(parts[1], 16)))
        return chr(plain + 0xFEE0) if plain < 127 else character
    return _RADICALS.get(character, character)


def _direction(placed: list[_Placed], usual: Direction) -> Direction:
    """The way that most characters follow the one before."""
    votes: Counter[Direction] = Counter()
    middle = len(placed) // 2
    for a, b in pairwise(placed[max(middle - 200, 0) : middle + 200]):
        across, down = (b[1] + b[3] - a[1] - a[3]) / 2, (b[2] + b[4] - a[2] - a[4]) / 2
        if max(abs(across), abs(down)) < 1.6 * a[5]:
            if abs(across) > abs(down):
                is_mirrored = unicodedata.bidirectional(a[0][0]) in ("R", "AL")
                votes["right" if across > 0 else "mirrored" if is_mirrored else "left"] += 1
            else:
                votes["down" if down > 0 else "up"] += 1
    if not votes or (len(placed) < _FEW_CHARACTERS and votes[usual] > 1 and usual != "right"):
        return usual
    # Kana or kanji one below another are hardly ever anything but the body.
    if len(placed) < 2 * _FEW_CHARACTERS and votes["down"] * 6 > votes.total() > 12:
        return "down"
    return votes.most_common(1)[0][0]
