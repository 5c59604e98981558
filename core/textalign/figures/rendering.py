"""Writing a figure with matplotlib, in a font that comes with the program."""

import math
import textwrap
import threading
import unicodedata
import warnings
from collections.abc import Callable
from importlib.metadata import distribution
from io import BytesIO
from typing import Any
from xml.etree import ElementTree

import matplotlib
import matplotlib.style
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font
from matplotlib.text import Text

COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9"]
"""Okabe and Ito's, which people with any common colour blindness can tell apart."""
FONT_SIZE = 9

_JAPANESE = "IPAexGothic"
_OTHER_FONTS = (
    *("DejaVu Sans", "Noto Sans CJK JP", "Noto Sans CJK SC", "PingFang SC", "Hiragino Sans GB"),
    *("Microsoft YaHei", "Apple SD Gothic Neo", "Malgun Gothic", "Arial Unicode MS"),
)
"""For what the Japanese font lacks, such as Hangul. Only the first is always installed."""
_DPI, _MOST_PIXELS = 300, 60_000_000
_SVG = "http://www.w3.org/2000/svg"
_drawing = threading.Lock()
"""matplotlib's settings belong to the whole process."""


def label_text(label: str, characters: int = 26) -> str:
    """A name whole, on as many lines as it needs. XML cannot hold control characters."""
    plain = "".join(" " if unicodedata.category(c) in ("Cc", "Cs", "Cn") else c for c in label)
    plain = unicodedata.normalize("NFC", plain) if "\u3099" in plain or "\u309a" in plain else plain
    is_narrow = not any(unicodedata.east_asian_width(c) in "WF" for c in plain)
    return textwrap.fill(plain, characters * 2 if is_narrow else characters)


def text_size(figure: Figure, text: str) -> tuple[float, float]:
    """Its width and height in inches."""
    artist = figure.text(0, 0, text)
    box = artist.get_window_extent()
    artist.remove()
    return box.width / figure.dpi, box.height / figure.dpi


def render(draw: Callable[[Figure], None], format_: str) -> tuple[bytes, str]:
    """The file's bytes, and the characters of the labels that no font has."""
    with _drawing, matplotlib.style.context(["default", _style()]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure()
        FigureCanvasAgg(figure)
        draw(figure)
        data = _saved(figure, format_)
        if format_ == "svg":
            with matplotlib.rc_context({"svg.fonttype": "none"}):
                data = _searchable(data, _saved(figure, format_))
        return data, _missing(figure)


def _style() -> dict[str, Any]:
    # Importing the font's package would change the settings of the program that we are part of.
    if _JAPANESE not in fontManager.get_font_names():
        font = distribution("matplotlib-fontja").locate_file("matplotlib_fontja/fonts/ipaexg.ttf")
        fontManager.addfont(str(font))
    installed = fontManager.get_font_names()
    return {
        "font.family": [_JAPANESE, *(name for name in _OTHER_FONTS if name in installed)],
        "font.size": FONT_SIZE,
        "axes.titlesize": FONT_SIZE + 1,
        "text.parse_math": False,
        "pdf.fonttype": 42,  # Many publishers refuse the default, Type 3.
        "svg.hashsalt": "textalign",  # The same figure is then the same file.
    }


def _saved(figure: Figure, format_: str) -> bytes:
    width, height = figure.get_size_inches()
    dpi = min(_DPI, math.sqrt(_MOST_PIXELS / width / height), 30_000 / max(width, height))
    undated = {"svg": {"Date": None}, "pdf": {"CreationDate": None}}.get(format_)
    figure.savefig(
        file := BytesIO(), format=format_, dpi=dpi, bbox_inches="tight", metadata=undated
    )
    return file.getvalue()


def _searchable(outlined: bytes, with_text: bytes) -> bytes:
    """Outlines look the same everywhere. Unseen text over them can be searched for and copied."""
    layer = ElementTree.Element("g", opacity="0")
    for text in ElementTree.fromstring(with_text).iter(f"{{{_SVG}}}text"):
        ElementTree.SubElement(layer, "text", text.attrib).text = text.text
    body, end, rest = outlined.rpartition(b"</svg>")
    return body + ElementTree.tostring(layer, encoding="unicode").encode() + end + rest


def _missing(figure: Figure) -> str:
    families = matplotlib.rcParams["font.family"]
    fonts = [get_font(findfont(FontProperties(family=[family]))) for family in families]
    used = {character for text in figure.findobj(Text) for character in text.get_text()}
    return "".join(
        character
        for character in sorted(used - {"\n"})
        if not any(font.get_char_index(ord(character)) for font in fonts)
    )
