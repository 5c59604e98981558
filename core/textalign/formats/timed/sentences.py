"""Joining the display lines and cues of subtitles wherever a sentence runs over them."""

import re
from collections.abc import Iterator

from textalign.formats import omissions
from textalign.formats.books.paragraphs import add_with_ruby, without_ruby
from textalign.formats.builder import TextBuilder
from textalign.formats.prose.plain import joint
from textalign.formats.reading import Contents
from textalign.formats.timed import japanese
from textalign.formats.timed.cues import TimedLine, split_by
from textalign.model.spans import Span
from textalign.model.structure import Cue
from textalign.text.language import KANA

# Pauses between cues, in milliseconds.
_BREATH = 700
_PAUSE = 1500
_SILENCE = 6000
_LONGEST_UNPUNCTUATED = 200

_STOP = re.compile(r"[.!?。｡．！？‼⁉؟।][\"'”’»」』）)]*$")
_ANY_STOP = re.compile(r"[.!?।](?:\W|$)|[。｡]")
_ABBREVIATION = re.compile(r"(?:\b[A-Z][a-z]{0,3}|\w\.\w)\.$|[!?][\"”’»]$")
_ELLIPSIS = ("...", "…", "‥")
_LEADING_ELLIPSIS = re.compile(r"[.…‥]+ ?(?=\w)")
_ARROWS = "→➡⇒"
_TO_BE_CONTINUED = tuple(f",;，、､―⸺「『（{_ARROWS}")
_NEW_TURN = re.compile(
    r"[-‐–—－](?![-\d])|>>|[♪♫♬#]|[A-Z][A-Z .]{1,20}:"
    r"|<|（[^）]{1,12}）|\[[^\]]{1,30}\]|\([A-Z][^)]*\)"
)
_SOUND = re.compile(r"[-\s]*(?:\[[^\]]*\]|\([^)]*\)|（[^）]*）|<[^>]*>)|.*[♪♫♬][～〜~]?")
_NEEDS_MORE = re.compile(
    r"\b(?:the|an?|of|to|and|but|or|with|from|at|for|into|my|your|our|their|than|because|if)$"
)
_WORD = re.compile(r"[^\W\d_]+")
_NAME = re.compile(r"(?<=[a-z,] )[A-Z][^\W\d_]*")
_HAS_KANA = re.compile(f"[{KANA}]")
_JAPANESE_SPACE = re.compile(f"(?<=[{KANA}])[ \u3000]+(?=\\w)")

Piece = tuple[str, TimedLine]
"""What goes before a line's text, and the line."""


def joined(lines: list[TimedLine], contents: Contents, *, as_shown: bool = False) -> TextBuilder:
    """The text and the time of each cue. Unless `as_shown`, lines end only where sentences do."""
    rules = _Rules(lines, contents)
    # A sign or a song in its own style can appear in the middle of a sentence.
    styles = split_by(lines, lambda line: line.style).values()
    if as_shown:
        runs = [[("\n", line) for line in lines]]
    else:
        runs = [run for style in styles for run in rules.runs(style)]
        runs.sort(key=lambda run: run[0][1].number)
    builder = TextBuilder()
    cues, number = builder.cues, -1
    for run in runs:
        for between, line in run:
            if builder.length:
                builder.add(between)
            span = add_with_ruby(builder, line.text if as_shown else rules.apart(line.text))
            if line.number == number:
                span = Span(cues.pop().span.start, span.end)
            cues.append(Cue(span, line.start, line.end))
            number = line.number
    return builder


def _between(before: str, after: str) -> str:
    """As `joint`, but an emoji or a Japanese name can end a line of an English sentence."""
    return " " if after[0].islower() and before.count(" ") > 1 else joint(before, after)


class _Rules:
    """How one file marks the ends of its sentences."""

    def __init__(self, lines: list[TimedLine], contents: Contents) -> None:
        sample = [line.text for line in lines[:: len(lines) // 1000 + 1]]
        self._has_stops = sum(bool(_ANY_STOP.search(t)) for t in sample) >= 0.15 * len(sample)
        self._is_japanese = sum(bool(_HAS_KANA.search(t)) for t in sample) >= 0.3 * len(sample)
        self._lines, self._leave_out = lines, contents.leave_out
        self._names: set[str] | None = None
        self._common: set[str] = set()

    def apart(self, text: str) -> str:
        """Japanese subtitles set a space for a full stop, and for a comma too."""

        def shown(space: re.Match[str]) -> str:
            start, end = space.span()
            before = text[max(start - 20, 0) : start].split()[-1]
            # A word as short as はい stays with what follows.
            stays = len(before) < 3 or japanese.goes_on(
                before, text[end : end + 8], in_one_cue=True
            )
            return space[0] if stays else "\n"

        return text if self._has_stops else _JAPANESE_SPACE.sub(shown, text)

    def runs(self, lines: list[TimedLine]) -> Iterator[list[Piece]]:
        """The lines in groups, each of which becomes one line of the document."""
        run: list[Piece] = [("\n", lines[0])]
        previous, before = lines[0], without_ruby(lines[0].text)
        length = len(before)
        for line in lines[1:]:
            after = without_ruby(line.text)
            too_long = length > _LONGEST_UNPUNCTUATED and not self._has_stops
            pause = None if line.number == previous.number else line.start - previous.end
            if (
                not (too_long and pause is not None)
                and (self._has_stops or not line.set_apart)
                and line.speaker in ("", previous.speaker)
                and self._goes_on(before[-60:], after[:60], pause)
            ):
                if marks := before.endswith(_ELLIPSIS) and _LEADING_ELLIPSIS.match(line.text):
                    self._leave_out(omissions.CONTINUATION_MARKS, marks[0])
                    line = line._replace(text=line.text[marks.end() :])
                elif before[:-1] and run[-1][1].text[-1] in _ARROWS:
                    self._leave_out(omissions.CONTINUATION_MARKS, before[-1])
                    run[-1] = (run[-1][0], run[-1][1]._replace(text=run[-1][1].text[:-1]))
                    before = before[:-1]
                hyphenated = before[-1] == "-" and before[-2:-1].isalpha()
                run.append(("" if hyphenated else _between(before, after), line))
                length += len(after)
            else:
                yield run
                run, length = [("\n", line)], len(after)
            previous, before = line, after
        yield run

    def _goes_on(self, before: str, after: str, pause: int | None) -> bool:
        """`pause` is None between the lines of one cue."""
        if not before or not after or before[-1] == "。" or (pause or 0) > _SILENCE:
            return False
        if _NEW_TURN.match(after) or _SOUND.fullmatch(before):
            return False
        opening = after.lstrip("\"'“‘«¿¡.… ")[:1]
        if before.endswith(_ELLIPSIS):
            return opening.islower() or after.startswith(_ELLIPSIS)
        if _STOP.search(before):
            # Once joined, these are the sentence splitter's to decide.
            return bool(_ABBREVIATION.search(before)) or (self._has_stops and opening.islower())
        if before.endswith(_TO_BE_CONTINUED):
            return True
        if not _between(before, after):
            if " " in after and after.isascii():  # A line in another language.
                return False
            return self._unspaced_goes_on(before, after, pause)
        if _NEEDS_MORE.search(before):
            return True
        if not self._has_stops:
            return pause is None and not opening.isupper()
        if opening.islower() or pause is None:
            return True
        return pause <= _PAUSE and self._capital_goes_on(before, after, pause)

    def _capital_goes_on(self, before: str, after: str, pause: int) -> bool:
        """A cue with no stop is a sentence's start, or a sign or title that stands alone."""
        word = _WORD.search(after)
        if " " not in before or before.istitle() or before.endswith(("-", "—")):
            return False
        if not word or not after[0].isupper() or after.isupper():
            return True
        if before.isupper():
            return False
        if self._names is None:
            text = "\n".join(line.text for line in self._lines)
            self._names, self._common = {"I", *_NAME.findall(text)}, set(_WORD.findall(text))
        return word[0] in self._names or (pause <= _BREATH and word[0].lower() not in self._common)

    def _unspaced_goes_on(self, before: str, after: str, pause: int | None) -> bool:
        if (pause or 0) > _PAUSE:
            return False
        if not (before[-1].isalnum() or before[-1] in "ー」』"):
            return False
        if self._has_stops and before[-1] not in "」』":
            return True
        if not self._is_japanese:
            return pause is None
        in_one_cue = pause is None and before[-1] not in "」』"
        return japanese.goes_on(before, after, in_one_cue=in_one_cue)
