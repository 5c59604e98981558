"""SRT and WebVTT subtitles: the words and their times, without styling."""

import html
import re
from collections.abc import Iterator
from itertools import groupby, pairwise

from textalign.formats import omissions
from textalign.formats.books.paragraphs import unmarked, with_ruby
from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.timed.cues import TimedLine, by_language
from textalign.formats.timed.sentences import joined
from textalign.model.documents import Draft
from textalign.wording import tr

_TIMES = re.compile(r"^\d[\d:.,]*[ \t]*-->.*", re.M)
_SHIELD = "\ufdd0"
"""A noncharacter that stands for "<" while the library parses, or it takes <I see> for a tag."""
_MARKUP = re.compile(
    r"</?(?:(?i:[bius]|font|span|ruby|rt|rp)|[cv]|lang)(?:\.[^\s<>]*)?(?: [\w-]+ ?=[^<>]*| *)>"
    r"|<(?:lang|v)(?:\.[^\s<>]*)? [^<>]*>"
    r"|<\d[\d:]*\.\d+>"  # the time of a word
    r"|\{\\[^{}]*\}|\{[yY]:[ibu]\}"  # a position or style, such as {\an8}
)
_LINE_BREAK = re.compile("<br ?/?>", re.I)
_VOICE = re.compile(r"<v(?:\.[^\s<>]*)? ([^<>]*)>")
_RUBY = re.compile(r"(?:<ruby>|(?<=</rt>))([^<>\n]*)<rt>([^<>\n]*)")
_RUBY_BRACKET = re.compile(r"<rp>([^<>]*)(?:</rp>)?")
_ENTITY = re.compile(r"&#?\w{1,8};")
_DIRECTION_MARKS = " \u3000\t\u200e\u200f\u202a\u202b\u202c\ufeff"
_ROLLING_GAP = 100
"""In milliseconds. A cue that repeats the one before as it scrolls follows it at once."""


def read_subtitles(file: File) -> Contents:
    import webvtt

    text = file.text().replace("\xa0", " ").lstrip()
    format = "vtt" if text.startswith("WEBVTT") else "srt"
    try:
        parsed = webvtt.from_buffer(text.replace("<", _SHIELD).split("\n"), format)
    except webvtt.WebVTTError as error:
        raise Unreadable(tr("not SRT or WebVTT subtitles, or a time in it is not valid")) from error
    for skipped in parsed.parse_issues:
        if not _TIMES.match(skipped.lines[-1]):  # A cue that ends at its times has no words.
            raise Unreadable(tr("the cue at line {line:,} cannot be read", line=skipped.line))
    contents = Contents(format.upper())
    contents.leave_out(omissions.FILE_HEADER, " ".join([parsed.header_text, *parsed.metadata]))
    contents.leave_out(
        omissions.COMMENTS, " ".join(parsed.header_comments + parsed.footer_comments)
    )
    lines: list[TimedLine] = []
    for number, cue in enumerate(parsed.captions):
        written = cue.raw_text.replace(_SHIELD, "<")
        if format == "srt":
            written = html.unescape(written)  # The library escapes SRT's text as WebVTT.
            # It also takes a cue whose times it cannot read for more words of the cue before.
            if "-->" in written and (times := _TIMES.search(written)):
                raise Unreadable(tr("the times {times} cannot be read", times=times[0][:40]))
        if cue.comments:
            contents.leave_out(omissions.COMMENTS, " ".join(cue.comments))
        if cue.identifier and not cue.identifier.isdecimal():
            contents.leave_out(omissions.CUE_NAMES, cue.identifier)
        start, end = cue.start_time.in_milliseconds(), cue.end_time.in_milliseconds()
        for place, part in enumerate(written.split("\\N")):
            for row, (speaker, words) in enumerate(_display_lines(part, contents)):
                set_apart = place > 0 and row == 0
                lines.append(TimedLine(words, start, end, number, speaker, "", set_apart))
    return with_documents(contents, _without_rolling(lines, contents), file.title, file)


def with_documents(contents: Contents, lines: list[TimedLine], title: str, file: File) -> Contents:
    for track in by_language(lines) if lines else ():
        built = joined(track, contents, as_shown=file.options.split == "line")
        contents.drafts.append(Draft(title=title, text=built.text, structure=built.structure))
    return contents


def trimmed(line: str) -> str:
    return re.sub("  +", " ", line.replace("\xa0", " ").strip(_DIRECTION_MARKS).strip())


def _display_lines(written: str, contents: Contents) -> Iterator[tuple[str, str]]:
    """Each line of a cue, with its speaker if that is given."""
    speaker = ""
    if "\\" in written or "<" in written:
        written = _LINE_BREAK.sub("\n", written).replace("\\h", " ")
        written = _VOICE.sub("\n\\g<0>", written)
    for line in written.split("\n"):
        if "<" in line or "{" in line:
            if voice := _VOICE.match(line):
                contents.leave_out(omissions.CUE_NAMES, speaker := voice[1])
            contents.leave_out(omissions.RUBY_BRACKETS, "".join(_RUBY_BRACKET.findall(line)))
            line = _RUBY.sub(lambda ruby: with_ruby(ruby[1], ruby[2]), _RUBY_BRACKET.sub("", line))
            line = _MARKUP.sub("", line)
        if "&" in line:
            line = _ENTITY.sub(lambda entity: html.unescape(entity[0]), line)
        if line := trimmed(line):
            yield speaker, line


def _without_rolling(lines: list[TimedLine], contents: Contents) -> list[TimedLine]:
    """Live and automatic captions show each line again as it grows or scrolls up."""
    cues = [list(cue) for _, cue in groupby(lines, lambda line: line.number)]
    repeated = [_repeated(before, cue) for before, cue in pairwise(cues)]
    # A whole cue that comes twice may really be said twice, so it is no evidence.
    partial = sum(
        count > 0 and (count < len(cue) or cue[count - 1].text != before[-1].text)
        for count, (before, cue) in zip(repeated, pairwise(cues), strict=True)
    )
    if partial < max(1, len(repeated) / 4):
        return lines
    kept = cues[0]
    for count, cue in zip(repeated, cues[1:], strict=True):
        if count:
            for line in [*cue[: count - 1], kept[-1]]:
                contents.leave_out(omissions.REPEATS, unmarked(line.text))
            end = cue[0].end if count == len(cue) else kept[-1].end
            kept[-1] = kept[-1]._replace(text=cue[count - 1].text, end=end)
        kept += cue[count:]
    return kept


def _repeated(before: list[TimedLine], cue: list[TimedLine]) -> int:
    """How many of a cue's first lines the cue before ended with. The last may have grown."""
    if cue[0].start - before[0].end > _ROLLING_GAP:
        return 0
    for count in range(min(len(before), len(cue), 4), 0, -1):
        old, new = before[-1].text, cue[count - 1].text
        has_grown = new.startswith(old) and (old[-1].isalnum() or new == old)
        if has_grown and all(
            a.text == b.text for a, b in zip(before[-count:-1], cue, strict=False)
        ):
            return count
    return 0
