"""SRT and WebVTT subtitles: the words, without times, cue names, notes or styling."""

import html
import re

from textalign.documents import Draft
from textalign.formats.reading import Contents, File, Unreadable

_TIMED_WORDS = re.compile(r"^\d[\d:.,]*[ \t]*-->.*\n.", re.M)
_MARKUP = re.compile(
    r"<r[tp]\b[^<>]*>[^<]*"  # a reading over a word
    r"|</?(?:[biusvc]|font|span|lang|ruby|rt|rp)\b[^<>]*>"
    r"|<\d[\d:.]*>"  # the time of a word
    r"|\{\\[^{}]*\}",  # a position, such as {\an8}
    re.I,
)


def read_subtitles(file: File) -> Contents:
    from webvtt import errors, srt, vtt

    text = file.text().lstrip()
    format = "VTT" if text.startswith("WEBVTT") else "SRT"
    lines = [line.strip() for line in text.split("\n")]
    try:
        cues = vtt.parse(lines).captions if format == "VTT" else srt.parse(lines)
    except (errors.MalformedFileError, errors.MalformedCaptionError, ValueError) as error:
        raise Unreadable("not SRT or WebVTT subtitles, or a time in it is not valid") from error
    # The library passes over a cue that it cannot read.
    if (lost := len(_TIMED_WORDS.findall("\n".join(lines))) - sum(bool(c.lines) for c in cues)) > 0:
        raise Unreadable(f"the number or times of {lost:,} of its cues cannot be read")
    words = (html.unescape(_MARKUP.sub("", line)).strip() for cue in cues for line in cue.lines)
    return Contents(format, [Draft(title=file.title, text="\n".join(filter(None, words)))])
