"""Runs of characters that stand side by side in one size, with their ruby put in place."""

import re
import unicodedata
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

from textalign.formats import omissions
from textalign.formats.books.paragraphs import with_ruby
from textalign.formats.books.pdf.glyphs import Glyph
from textalign.formats.reading import Contents
from textalign.text.language import CJK, HAN

# Distances are in ems: multiples of the font size.
_WIDEST_SPACE = 1.2
_LARGEST_RUBY = 0.7
_KANJI = re.compile(f"[{HAN}ヶ]")
_EMPHASIS = re.compile("[・･•●○◦﹅﹆、ヽ丶▲△◎◉.\\s]+")
_ACCENTS = dict(
    zip("´`¨ˆ˜¸ˇ¯˚", "\u0301\u0300\u0308\u0302\u0303\u0327\u030c\u0304\u030a", strict=True)
)


@dataclass(slots=True, eq=False)
class GlyphRun:
    text: str
    start: float
    end: float
    middle: float
    size: float
    spaced: bool = False
    """A space comes before it."""
    across: bool = False
    """It crosses the lines, as a running head does on a vertical page."""


def runs_of(glyphs: list[Glyph], contents: Contents) -> list[GlyphRun]:
    groups = _side_by_side(_with_accents_combined(glyphs))
    crossing = _take_crossing(groups)
    runs = _with_ruby([_run(group) for group in groups], groups, contents)
    return [run for run in runs + crossing if run.text]


def _with_accents_combined(glyphs: list[Glyph]) -> list[Glyph]:
    """TeX's older fonts draw an accent and its letter one over the other."""
    combined = set()
    for k in [k for k, glyph in enumerate(glyphs) if glyph[0] in _ACCENTS]:
        accent, start, end, middle, size, spaced = glyphs[k]
        for near in range(max(k - 100, 0), min(k + 3, len(glyphs))):
            letter, left, right, line, em, apart = glyphs[near]
            if (
                letter.isalpha()
                and left < (start + end) / 2 < right
                and abs(line - middle) < size / 2
            ):
                letter = unicodedata.normalize("NFC", letter.replace("ı", "i") + _ACCENTS[accent])
                if letter[0] not in _ACCENTS:
                    glyphs[near] = (letter, left, right, line, em, spaced if near > k else apart)
                    combined.add(k)
                    break
    return [glyph for k, glyph in enumerate(glyphs) if k not in combined] if combined else glyphs


def _side_by_side(glyphs: list[Glyph]) -> list[list[Glyph]]:
    groups: list[list[Glyph]] = []
    group: list[Glyph] = []
    last_start = last_end = line = em = 0.0
    for glyph in glyphs:
        text, start, end, middle, size, _ = glyph
        if not (
            abs(size - em) <= 0.08 * em
            and abs(middle - line) < 0.6 * em
            and last_start - 0.7 * em <= start <= last_end + _WIDEST_SPACE * em
        ):
            if text == "\u3000":  # An indent, which the place of the next character shows.
                em = 0
                continue
            groups.append(group := [])
            line, em = middle, size
        group.append(glyph)
        last_start, last_end = start, end
    return groups


def _take_crossing(groups: list[list[Glyph]]) -> list[GlyphRun]:
    """Remove the text that runs across the lines: there each character or two is a group."""
    chains: list[list[list[Glyph]]] = []
    for group in groups:
        last = chains[-1][-1] if chains else []
        _, start, end, middle, size, _ = group[0]
        if (
            last
            and all(len(g) < 5 and abs(g[-1][1] - g[0][1]) < 0.3 * size for g in (last, group))
            and abs(start + end - last[-1][1] - last[-1][2]) < 0.5 * size
            and 0 < last[-1][3] - middle < (2.1 if len(chains[-1]) > 1 else 1.2) * size
        ):
            chains[-1].append(group)
        else:
            chains.append([group])
    kept, crossing = [], []
    for chain in chains:
        # PDFium puts a line of one character after the first character of the next line.
        if len(chain) == 1 or (len(chain) < 4 and _begins_a_line(chain, groups)):
            kept += chain
        else:
            crossing.append(run := _run([glyph for group in chain for glyph in group]))
            run.across = True
    groups[:] = kept
    return crossing


def _begins_a_line(chain: list[list[Glyph]], groups: list[list[Glyph]]) -> bool:
    return any(
        abs(group[0][3] - middle) < 0.1 * size and abs(group[0][1] - end) < 0.5 * size
        for _, _, end, middle, size, _ in (member[-1] for member in chain)
        for group in groups[:2000]
        if group not in chain
    )


def _run(group: list[Glyph]) -> GlyphRun:
    middles = sorted(glyph[3] for glyph in group[:9])
    text = "".join(_texts(group)).rstrip()
    _, start, _, _, size, spaced = group[0]
    return GlyphRun(text, start, group[-1][2], middles[len(middles) // 2], size, spaced)


def _texts(group: list[Glyph]) -> list[str]:
    """Each glyph's text, after its space. PDFium takes any gap for a space, even in Japanese."""
    texts = [f" {glyph[0]}" if glyph[5] else glyph[0] for glyph in group]
    texts[0] = group[0][0]
    for k, glyph in enumerate(group):
        if glyph[5] and k and glyph[0] >= "—" and is_unspaced(group[k - 1][0], glyph[0]):
            is_wide = glyph[1] - group[k - 1][2] > 0.8 * glyph[4] and glyph[0] not in "―…—"
            texts[k] = "\u3000" * is_wide + glyph[0]
    return texts


def is_unspaced(before: str, after: str) -> bool:
    return all(
        ("\u3000" <= c <= "\u30ff" or "\uff00" <= c <= "\uffef" or c in "―…—" or CJK.match(c))
        for c in (before[-1:], after[:1])
    )


def _with_ruby(
    runs: list[GlyphRun], groups: list[list[Glyph]], contents: Contents
) -> list[GlyphRun]:
    """Small characters close above Japanese or Chinese ones become their readings."""
    bases = sorted((run.middle, k) for k, run in enumerate(runs) if CJK.search(run.text))
    if not bases:
        return runs
    largest = max(runs[k].size for _, k in bases)
    readings: dict[int, list[GlyphRun]] = {}
    for run in runs:
        if run.size > _LARGEST_RUBY * largest:
            continue
        first = bisect_left(bases, (run.middle + 0.6 * run.size, 0))
        near = bases[first : bisect_right(bases, (run.middle + 3 * run.size, 0))][:50]
        overlap, below = max(
            (
                (min(run.end, base.end) - max(run.start, base.start), k)
                for _, k in near
                if run.size <= _LARGEST_RUBY * (base := runs[k]).size
                and 0.4 < (base.middle - run.middle) / base.size < 1.15
            ),
            default=(0, 0),
        )
        is_marker = not any(map(str.isalpha, run.text)) and not _EMPHASIS.fullmatch(run.text)
        if overlap > 0.3 * run.size and not is_marker:
            readings.setdefault(below, []).append(run)
    taken = {id(run) for above in readings.values() for run in above}
    for k, above in readings.items():
        if id(runs[k]) in taken:
            taken -= set(map(id, above))
        else:
            runs[k].text = _annotated(groups[k], above, contents)
    return [run for run in runs if id(run) not in taken]


def _annotated(base: list[Glyph], readings: list[GlyphRun], contents: Contents) -> str:
    texts = _texts(base)
    spans: list[tuple[int, int, str]] = []
    for reading in sorted(readings, key=lambda run: run.start):
        if _EMPHASIS.fullmatch(reading.text):
            contents.leave_out(omissions.READING_MARKS, reading.text)
            continue
        under = [
            k
            for k, (_, start, end, _, size, _) in enumerate(base)
            if min(end, reading.end) - max(start, reading.start) > 0.15 * size
        ]
        # A long reading hangs over the kana beside its kanji.
        under = [k for k in under if _KANJI.match(base[k][0])] or under
        text = "".join(reading.text.split())
        if not under:
            contents.leave_out(omissions.RUBY, text)
        elif spans and under[0] < spans[-1][1]:
            first, end, earlier = spans.pop()
            spans.append((first, max(end, under[-1] + 1), earlier + text))
        else:
            spans.append((under[0], under[-1] + 1, text))
    for first, end, text in reversed(spans):
        texts[first:end] = [with_ruby("".join(texts[first:end]), text)]
    return "".join(texts).rstrip()
