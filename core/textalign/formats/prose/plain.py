"""Plain text, with the lines of hard-wrapped prose joined again."""

import re
from itertools import pairwise
from unicodedata import east_asian_width, normalize

from textalign.formats.builder import TextBuilder
from textalign.formats.prose.hyphens import Hyphens
from textalign.formats.prose.paragraphs import draft_of
from textalign.formats.prose.ruby import has_ruby, without_web_markup
from textalign.formats.reading import Contents, File
from textalign.wording import translatable

_WRAP_WIDTHS = range(38, 133)
"""In cells. Twenty Japanese characters a line is manuscript paper; 132 is a wide printer."""

_ENDS_SENTENCE = re.compile(r"[.!?。．！？][\"'”’»」』）)]*$")
_ENDS_IN_CLOSED_DASH = re.compile(r"[^\s-](?:--|—)$")
_STOP_INSIDE = re.compile(r"[.!?][\"'”’»)]* +\S|[。．！？][^」』）]")


def read_plain(file: File, text: str) -> Contents:
    contents = Contents(translatable("text"))
    text = text.rstrip()
    joined = rejoined(file, text, contents)
    if joined != text:
        contents.format = translatable("hard-wrapped text")
    if file.options.notation is None and has_ruby(joined):
        contents.format = translatable("text with ruby")
        built = without_web_markup(joined)
    else:
        (built := TextBuilder()).add(joined)
    contents.drafts.append(draft_of(file, built))
    return contents


def rejoined(file: File, text: str, contents: Contents) -> str:
    """The text unwrapped, unless its lines are to be its sentences."""
    joined = text if file.options.split == "line" else unwrap(text)
    dropped = sum(text.count(hyphen) - joined.count(hyphen) for hyphen in "-‐\xad")
    contents.leave_out(translatable("hyphens that broke words"), "-" * dropped)
    return joined


def unwrap(text: str) -> str:
    """Hard-wrapped prose with a paragraph a line. Any other text, lyrics above all, is kept."""
    lines = [line.rstrip() for line in text.split("\n")]
    if not (width := _wrap_width(lines)):
        return text
    hyphens = Hyphens(text)
    parts = [lines[0]]
    for line, following in pairwise(lines):
        if not _runs_on(line, following, width):
            parts += ["\n", following]
            continue
        following = following.lstrip()
        if (closed := hyphens.closed(parts[-1], following)) is not None:
            parts[-1] = closed
        elif not _ENDS_IN_CLOSED_DASH.search(line[-3:]):
            parts.append(joint(line, following))
        parts.append(following)
    return "".join(parts)


def joint(before: str, after: str) -> str:
    """What stands in for a line break within a sentence: nothing in Japanese, else a space."""
    return "" if _is_unspaced(before[-1:]) or _is_unspaced(after[:1]) else " "


def _is_unspaced(character: str) -> bool:
    # Korean is as wide as Japanese, but has spaces.
    return bool(character) and east_asian_width(character) in "WF" and not "가" <= character <= "힣"


def _cells(line: str) -> int:
    if line.isascii():
        return len(line)
    line = normalize("NFC", line[: 2 * _WRAP_WIDTHS.stop])
    wide = "WFA" if any(map(_is_unspaced, line)) else "WF"
    return len(line) + sum(east_asian_width(character) in list(wide) for character in line)


def _is_full(line: str, following: str, width: int) -> bool:
    """Whether the following line's first word could not have stood on this one."""
    if joint(line, following):
        # Some slack, since editing after wrapping leaves the margin ragged.
        return _cells(line) + 1 + len(following.split(None, 1)[0]) > width * 0.88
    return _cells(line) >= width * 0.88


def _runs_on(line: str, following: str, width: int) -> bool:
    if not line or not following:
        return False
    if following.lstrip()[0].islower():
        return True
    indent = len(following) - len(following.lstrip())
    starts_paragraph = indent > len(line) - len(line.lstrip()) or following[0] == "\u3000"
    new_speech = following[0] in "「『" and _ENDS_SENTENCE.search(line[-8:])
    return not starts_paragraph and not new_speech and _is_full(line, following, width)


def _wrap_width(lines: list[str]) -> int | None:
    """The margin, if the lines break at one with no regard to the sentences."""
    breaks = [(line, following) for line, following in pairwise(lines) if line and following]
    breaks = breaks[:: len(breaks) // 2000 + 1]
    if not breaks:
        return None
    width = sorted(_cells(line) for line, _ in breaks)[(len(breaks) - 1) * 9 // 10]
    if width not in _WRAP_WIDTHS:
        return None
    unfinished = [pair for pair in breaks if not _ENDS_SENTENCE.search(pair[0][-8:])]
    full = [pair for pair in unfinished if _is_full(*pair, width)]
    if len(full) < max(1, 0.7 * len(unfinished), 0.4 * len(breaks)):
        return None
    # Verse can be as regular, but its lines begin with capitals or end where its sentences do.
    capitals = sum(following.lstrip()[0].isupper() for _, following in full)
    stops = sum(bool(_STOP_INSIDE.search(line)) for line in lines[:20_000])
    has_stops = stops >= 0.1 * min(len(full), 2000)
    is_wide = width >= 60 and any(_ENDS_SENTENCE.search(line[-8:]) for line in lines)
    is_spaced = bool(joint(*full[0]))
    return width if capitals <= 0.6 * len(full) and (has_stops or (is_wide and is_spaced)) else None
