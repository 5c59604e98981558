"""Splitting a text into sentences. No sentence runs over the end of a line."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import pairwise

from textalign.model.documents import Draft, Split
from textalign.model.spans import Span
from textalign.text.false_ends import runs_on
from textalign.text.language import CJK, HAN, KANA, UNKNOWN, primary

_QUOTES = dict(zip("「｢『“‘〝", "」｣』”’〟", strict=True))
_ASIDES = dict(zip("（(〔【［《〈", "）)〕】］》〉", strict=True))
_CLOSER_OF = _QUOTES | _ASIDES
_OPENERS, _CLOSERS = "".join(_CLOSER_OF), "".join(_CLOSER_OF.values())
_PAPER_BRACKETS = "「｢（("
_BRACKET = re.compile(f"[{_OPENERS}{_CLOSERS}]")

_STOPS = "。｡！？!?‼⁇⁈⁉"
# A point is a stop only after Japanese, or before it and not after a number or an initial.
_POINT = (
    f"(?<=[{KANA}{HAN}ー…{_CLOSERS}])[.．](?![.．a-z0-9])"
    rf"|(?<![\d.．A-ZＡ-Ｚ])．(?=\s*[{KANA}{HAN}{_OPENERS}])"
    rf"|(?<=[{KANA}{HAN}ー])．(?!．)"
)
_END = f"(?:[{_STOPS}]|{_POINT})[{_STOPS}{_CLOSERS}]*(?:[…‥―]+[{_STOPS}{_CLOSERS}]+)*"
_MARK = re.compile(rf"(?P<end>{_END})|[」｣』”](?=\s*[「｢『“])|[{_OPENERS}]")
_TRAILING = re.compile(f"[{_STOPS}．{_CLOSERS}]*")
# Particles such as と carry a sentence on after a quotation. Words such as ところが do not.
_CARRIES_ON = re.compile(
    r"\s*(?:[、，,を]|っ?と(?!ころ|うとう|うさん|ても|にかく|もかく|なりの|きどき|つぜん|たんに|りわけ)"
    r"|って|なんて|など|なぞ)"
)

# A mark between two letters is an apostrophe.
_QUOTE_MARK = re.compile(r"[\"“”„‚‘«»‹›]|(?<!\w)['’]|['’](?!\w)")
_UNSIDED_QUOTE = re.compile("[\"＂＇〞]|(?<![A-Za-z])'|'(?![A-Za-z])")
_WINDOW = 4000
_CONTEXT = 100


def sentences_of(draft: Draft, mode: Split | None = None) -> list[Span]:
    """The draft's units if it has any and no mode is asked for; otherwise its text, split."""
    if draft.units and mode is None:
        return [unit.span for unit in draft.units]
    return split_sentences(draft.text, mode or draft.split, draft.language)


def split_sentences(text: str, mode: Split, language: str = UNKNOWN) -> list[Span]:
    """Spans, trimmed of white space, that hold every other character of the text once."""
    language = primary(language)
    spans = []
    for match in re.finditer(r"[^\r\n]+", text):
        line = match[0]
        cuts: list[int] = []
        if mode != "line":
            if language in ("ja", "zh", UNKNOWN) and _is_mainly_cjk(line):
                cuts += _japanese_cuts(line, mode)
            else:
                cuts += _spaced_cuts(line, mode, language)
        for start, end in pairwise([0, *cuts, len(line)]):
            piece = line[start:end]
            if size := len(piece.strip()):
                first = match.start() + end - len(piece.lstrip())
                spans.append(Span(first, first + size))
    return spans


def _is_mainly_cjk(line: str) -> bool:
    return "。" in line or len(CJK.findall(line)) * 2 > line.count(" ")


def _matching_brackets(line: str) -> dict[int, int]:
    """Where each bracket closes. One that never does counts as an ordinary character."""
    closes: dict[int, int] = {}
    stack: list[int] = []
    awaited: Counter[str] = Counter()
    for match in _BRACKET.finditer(line):
        if (mark := match[0]) in _CLOSER_OF:
            stack.append(match.start())
            awaited[_CLOSER_OF[mark]] += 1
        elif awaited[mark]:
            while (closer := _CLOSER_OF[line[stack[-1]]]) != mark:
                awaited[closer] -= 1
                stack.pop()
            awaited[mark] -= 1
            closes[stack.pop()] = match.start()
    return closes


def _with_sided_quotes(line: str) -> str:
    """The line with each straight quotation mark turned into an opening or a closing one."""
    is_open: dict[str, bool] = {"〞": True}

    def sided(match: re.Match[str]) -> str:
        mark, position = match[0], match.start()
        if line[position - 1 : position].isdecimal() and not is_open.get(mark):
            return mark  # Inches or minutes.
        # A speech of several paragraphs closes on a line on which it did not open.
        is_last = position > 0 and line.find(mark, position + 1) < 0
        closes = is_open.get(mark) or (is_last and _ends_speech(line, position + 1))
        is_open[mark] = not closes or mark == "〞"
        return "”" if closes else "“"

    return _UNSIDED_QUOTE.sub(sided, line)


def _ends_speech(line: str, position: int) -> bool:
    return not line[position:].strip() or bool(_CARRIES_ON.match(line, position))


def _japanese_cuts(line: str, mode: Split) -> Iterator[int]:
    """Both modes cut after a stop. They differ in what they do about brackets."""
    line = _with_sided_quotes(line) if mode == "sentence" else line
    closes = _matching_brackets(line)
    position = last_cut = 0
    while match := _MARK.search(line, position):
        start, position = match.span()
        mark = line[start]
        if mark not in _CLOSER_OF:
            quoted = match[0][-1] not in "。｡.．"
            if mode == "paper" or not (quoted and _CARRIES_ON.match(line, position)):
                yield (last_cut := position)
        elif start in closes and (mode == "paper" or mark in _ASIDES):
            position = closes[start] + 1
            if mode == "paper" and mark in _PAPER_BRACKETS:
                trailing = _TRAILING.match(line, position)
                position = trailing.end() if trailing else position
                yield start
                yield (last_cut := position)
            elif line[position - 2] in _STOPS and _stands_alone(line, last_cut, start, position):
                yield (last_cut := position)


def _stands_alone(line: str, sentence_start: int, start: int, end: int) -> bool:
    """Whether the bracketed text is a whole sentence rather than part of one."""
    return (
        start - sentence_start < 4
        and not line[sentence_start:start].strip()
        and line[end : end + 1] not in _STOPS + _CLOSERS
        and not _CARRIES_ON.match(line, end)
    )


def _spaced_cuts(line: str, mode: Split, language: str) -> Iterator[int]:
    """Cuts in a language that puts spaces between words, by sentencex."""
    from sentencex import get_sentence_boundaries

    # sentencex never cuts inside a quotation. We cut Japanese there, and a translation has to be
    # cut alike, so sentencex is not shown the quotation marks.
    shown = _QUOTE_MARK.sub(" ", line) if mode == "sentence" else line
    shown = shown.encode(errors="replace").decode()
    start = last_cut = 0
    # In windows, because sentencex takes quadratic time over quotations that never close.
    while start < len(line):
        found = get_sentence_boundaries(language, shown[start : start + _WINDOW])
        cuts = [start + sentence["start_index"] for sentence in found[1:]]
        for cut in cuts:
            if (cut := _outside_quotes(line, shown, cut)) <= last_cut:
                continue
            before, after = line[max(last_cut, cut - _CONTEXT) : cut], line[cut : cut + _CONTEXT]
            if mode == "paper" or not runs_on(before, after, language):
                yield (last_cut := cut)
        if start + _WINDOW >= len(line):
            break
        start = max([start + _WINDOW // 2, *cuts[-1:]])


def _outside_quotes(line: str, shown: str, cut: int) -> int:
    """Move a cut between the closing marks of one sentence and the opening marks of the next."""
    start, end = cut, cut
    while start > 0 and shown[start - 1].isspace():
        start -= 1
    while end < len(line) and shown[end].isspace():
        end += 1
    if end == len(line):
        return end
    if line[end].islower() and line[start:end].strip():
        return 0  # No cut: “Where to?” he said.
    # French sets a space inside its guillemets.
    closing = re.match(r"\S*(?:\s+[»›](?=\s))*", line[start:end])
    return start + (closing.end() if closing else 0)
