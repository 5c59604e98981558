"""Aozora Bunko's notation within a work: ruby, `［＃notes］` and described characters.

The rules are at https://www.aozora.gr.jp/annotation/.
"""

import re

from textalign.formats.builder import TextBuilder
from textalign.formats.prose.aozora_characters import (
    MISSING,
    described,
    with_accents,
    with_repeat_marks,
)
from textalign.formats.prose.ruby import base_length
from textalign.formats.reading import Contents
from textalign.model.spans import Span
from textalign.model.structure import Heading, Ruby
from textalign.text.language import HAN
from textalign.wording import translatable

_NOTES = translatable("typists' notes")
_DESCRIPTIONS = translatable("descriptions of characters that Unicode lacks")

# A note can quote another note, or a lone square bracket. A few are closed with 」 by mistake.
_INNER = r"［(?:[^［］\n]++|［[^［］\n]*+］)*+］"
_NOTE = (
    rf"［＃(?:(?:「[［］]」|[^［］「\n]++|「|{_INNER})*+］|(?:「[^「」［\n]*+」|[^「」［\n]++)++」)"
)
_ANY_NOTE = re.compile(_NOTE)
_TOKEN = re.compile(
    rf"(《(?:[^《》［\n]++|{_NOTE}|［)*+》|{_NOTE}|｜(?=(?:[^｜《［\n]++|{_NOTE}|［)*+《))"
)
# Older files put the description after the whole word and its ruby, or forget the ＃.
_UNMARKED = r"［(?=[^［］\n]{1,100}\d-)[^［］\n]++］"
_DESCRIBED = re.compile(rf"※(?:|([^※［\n]{{1,20}})(?=［＃「※」[はの]))({_NOTE}|{_UNMARKED})")
# A bar whose ruby was taken away. Several on a line, or one among rules, draw a table.
_STRAY_BAR = re.compile(r"^([^｜│\n]*[^\s｜│])｜(?=\w[^｜│\n]*$)", re.M)
_ON_LAYOUT = re.compile(
    r"［＃(?:「※[^「」]*」(?:に.{0,4}傍|は(?:縦中横|行[右左]|[上下]付き|太字|ママ|.{1,3}見出し|.段階))"
    r"|ここ(?:から|で)|改行］|[^「、]*終わり］)"
)
_EMPTY_LINES = re.compile(rf"\n(?:[ \t　]*+(?:{_NOTE}[ \t　]*+)*+\n)+")
_BREAK = re.compile(r"\n[ \t　]*\n|［＃改(?:ページ|頁|丁|段|見開き)］")
_HEADING = re.compile(
    r"［＃(?:「(?P<words>.+)」は|ここから|ここで)?(?:同行|窓)?(?P<size>[大中小])見出し?(?P<end>終わり)?］"
)
_HAS_KANJI = re.compile(f"[{HAN}]")
_EVIDENCE = re.compile(
    r"字下げ|字上げ|地付き|傍[点線]|見出し|改(?:ページ|頁|丁|段)|水準|U\+|[12]-\d+-\d+|底本|はママ"
    r"|終わり］|縦中横|太字|斜体|小書き|[＋／].*」、|）入る］"
)

# A described character can be one of the notation's own. Until the notation has been read, it is
# held as a code point that Unicode reserves for such use.
_HELD = {mark: chr(0xFDD0 + n) for n, mark in enumerate("《》［］〔〕｜＃")}


def has_notes(text: str) -> bool:
    """Whether the text has a note in Aozora Bunko's own vocabulary."""
    return any(_EVIDENCE.search(note[0]) for note in _ANY_NOTE.finditer(text))


def without_notation(text: str, contents: Contents, *, legend: str | None) -> TextBuilder:
    """The words, with ruby and headings as structure. Notes are counted in `contents`.

    `legend` is None for a passage that is not known to come from Aozora Bunko. There, `《》` with
    kanji in them may be the author's own, and are ruby only after a bar.
    """
    text = _DESCRIBED.sub(lambda match: _character(match, contents), text)
    # Ruby can stand beside a picture of a character.
    text = text.replace("）入る］《", f"）入る］{MISSING}《")
    text = with_accents(with_repeat_marks(text), announced="アクセント" in (legend or ""))
    text = _EMPTY_LINES.sub(_one_break, f"\n{text}\n")
    return _Reader(contents, is_aozora_file=legend is not None).read(text.strip("\n"))


def _character(match: re.Match[str], contents: Contents) -> str:
    rest_of_word, note = match[1] or "", match[2]
    if _ON_LAYOUT.match(note):
        return match[0]
    character = described(note[1:-1].removeprefix("＃"))
    if character == MISSING:
        contents.leave_out(_DESCRIPTIONS, note)
    return _HELD.get(character, character) + rest_of_word


def _one_break(lines: re.Match[str]) -> str:
    """Empty lines become one. A line of nothing but notes is no line of the text."""
    return "\n" + "\n" * bool(_BREAK.search(lines[0])) + "".join(_ANY_NOTE.findall(lines[0]))


def _released(text: str) -> str:
    for mark, held in _HELD.items():
        text = text.replace(held, mark)
    return text


class _Reader:
    """One pass over a text whose characters have been resolved."""

    def __init__(self, contents: Contents, *, is_aozora_file: bool) -> None:
        self._contents = contents
        self._is_aozora_file = is_aozora_file
        self._built = TextBuilder()
        self._notes: list[str] = []
        self._heading_start: int | None = None

    def read(self, text: str) -> TextBuilder:
        built = self._built
        pieces = _TOKEN.split(text)
        bar: int | None = None
        since_ruby = ""
        for words, token in zip(pieces[::2], pieces[1::2], strict=False):
            self._add(words)
            since_ruby = since_ruby[-100:] + words
            if token == "｜":
                bar = built.length
            elif token[0] == "《":
                self._ruby(token, since_ruby, bar)
                bar, since_ruby = None, ""
            else:
                self._note(token)
        self._add(pieces[-1])
        self._contents.leave_out(_NOTES, "".join(self._notes))
        return self._trimmed()

    def _add(self, words: str) -> None:
        is_stray = "｜" in words and self._is_aozora_file
        self._built.add(_STRAY_BAR.sub(r"\1", words) if is_stray else words)

    def _ruby(self, token: str, before: str, bar: int | None) -> None:
        reading, end = token[1:-1], self._built.length
        if "［" in reading:
            self._notes += _ANY_NOTE.findall(reading)
            reading = _ANY_NOTE.sub("", reading)
        if bar is not None and bar < end:
            start = bar
        elif self._is_aozora_file or not _HAS_KANJI.search(reading):
            start = end - base_length(before, reading)
        else:
            start = end
        if start == end:
            self._built.add(f"《{reading}》")
        elif reading:
            reading = reading if reading.isalpha() else _released(reading)
            self._built.ruby.append(Ruby(Span(start, end), reading))

    def _note(self, note: str) -> None:
        self._notes.append(note)
        heading = _HEADING.fullmatch(note) if "見出" in note else None
        if not heading:
            return
        end = self._built.length
        if heading["words"]:
            start = max(0, end - len(_TOKEN.sub("", heading["words"])))
        elif not heading["end"]:
            self._heading_start = end
            return
        else:
            start = end if self._heading_start is None else self._heading_start
        self._heading_start = None
        self._built.headings.append(Heading(Span(start, end), "大中小".index(heading["size"]) + 1))

    def _trimmed(self) -> TextBuilder:
        """The result, with no white space at the end of the text or around a heading."""
        result = TextBuilder()
        text = _released(self._built.text).rstrip()
        result.add(text)
        result.ruby = [ruby for ruby in self._built.ruby if ruby.span.end <= len(text)]
        last_end = 0
        for span, level in self._built.headings:
            start = max(span.start, last_end)
            words = text[start : span.end]
            if size := len(words.strip()):
                start += len(words) - len(words.lstrip())
                result.headings.append(Heading(Span(start, last_end := start + size), level))
        return result
