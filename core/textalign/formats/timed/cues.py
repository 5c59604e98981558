"""Timed lines of text, as the readers of subtitles and lyrics give them."""

import re
from collections import Counter
from collections.abc import Callable, Sequence
from itertools import groupby
from typing import NamedTuple

from textalign.text.language import CJK, KANA, UNKNOWN, detect_language

_SCRIPTS = {
    "kana": re.compile(f"[{KANA}]"),
    "hangul": re.compile("[가-힣]"),
    "han": CJK,
    "other": re.compile(r"[^\W\d_\x00-\u024f\u1e00-\u1eff]"),
    "latin": re.compile("[A-Za-z]"),
}
_SAMPLE = 200


class TimedLine(NamedTuple):
    """One line on the screen. The lines of a cue share its `number`."""

    text: str
    start: int
    end: int
    number: int
    speaker: str = ""
    style: str = ""
    set_apart: bool = False
    """The file breaks the line before it by a code, where a plain line end would have done."""


def script_of(text: str) -> str:
    return next((name for name, letter in _SCRIPTS.items() if letter.search(text)), "")


def _usual_script(texts: Sequence[str]) -> str:
    counts = Counter(map(script_of, texts))
    # Some Japanese lines have no kana.
    if counts["kana"] * 3 >= counts["han"]:
        counts["kana"] += counts.pop("han", 0)
    return counts.most_common(1)[0][0]


def _language(texts: Sequence[str]) -> str:
    return detect_language("\n".join(texts))


def by_language(lines: list[TimedLine], *, lyrics: bool = False) -> list[list[TimedLine]]:
    """A list for each language if most lines are shown with a translation, or else one list.

    Lines of lyrics share a time for hardly any other reason, so there two languages in one
    script are told apart too.
    """
    groups = [list(group) for _, group in groupby(lines, lambda line: line.start)]
    sample = groups[:: len(groups) // _SAMPLE + 1]
    together = [group for group in sample if 1 < len(group) < 7]
    if not together or len(together) * 2 < len(sample):
        return _by_style(lines)
    width = Counter(map(len, together)).most_common(1)[0][0]
    columns = [[g[k].text for g in together if len(g) == width] for k in range(width)]
    scripts = list(map(_usual_script, columns))
    unlike = sum(len({script_of(line.text) for line in g} - {""}) > 1 for g in together)
    # One cue in two scripts may only hold a foreign name.
    if len(set(scripts) - {""}) > 1 and unlike >= max(len(sample) / 2, 1 if lyrics else 2):
        names = scripts
    elif lyrics and UNKNOWN not in (found := list(map(_language, columns))):
        names = found
    else:
        return _by_style(lines)
    tracks: dict[str, list[TimedLine]] = {name: [] for name in names}
    for group in groups:
        own = [script_of(line.text) for line in group]
        in_columns = len(group) == width and (names is not scripts or set(own) != set(scripts))
        # Two lines of one language are a cue that was left untranslated.
        in_columns &= lyrics or len(set(own)) > 1 or own[0] == "han"
        for place, (line, script) in enumerate(zip(group, own, strict=True)):
            if script == "han" and script not in tracks:
                script = "kana"
            name = names[place] if in_columns else script if script in tracks else names[0]
            tracks[name].append(line)
    return list(filter(None, tracks.values()))


def _by_style(lines: list[TimedLine]) -> list[list[TimedLine]]:
    """ASS files give each language its own styles, and often its own times."""
    styles = split_by(lines, lambda line: line.style)
    if len(styles) < 2:
        return [lines]
    scripts = {
        name: _usual_script([line.text for line in group[:_SAMPLE]])
        for name, group in styles.items()
    }
    sizes = Counter(scripts[line.style] for line in lines)
    main = [script for script, size in sizes.most_common() if size >= max(3, len(lines) / 4)]
    if len(main) < 2:
        return [lines]
    track = {name: script if script in main else main[0] for name, script in scripts.items()}
    return list(split_by(lines, lambda line: track[line.style]).values())


def split_by(lines: list[TimedLine], key: Callable[[TimedLine], str]) -> dict[str, list[TimedLine]]:
    groups: dict[str, list[TimedLine]] = {}
    for line in lines:
        groups.setdefault(key(line), []).append(line)
    return groups
