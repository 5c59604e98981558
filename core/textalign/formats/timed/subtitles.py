"""SRT and WebVTT subtitles: the words, without times, cue names, notes or styling."""

import html
import re

from textalign.formats.reading import Contents, File, Unreadable
from textalign.model.documents import Draft

_TIMES = re.compile(r"^\d[\d:.,]*[ \t]*-->.*", re.M)
_MARKUP = re.compile(
    r"<r[tp]\b[^<>]*>[^<]*"  # a reading over a word
    r"|</?(?:[biusvc]|font|span|lang|ruby|rt|rp)\b[^<>]*>"
    r"|<\d[\d:.]*>"  # the time of a word
    r"|\{\\[^{}]*\}",  # a position, such as {\an8}
    re.I,
)


def read_subtitles(file: File) -> Contents:
    import webvtt

    text = file.text().lstrip()
    format = "vtt" if text.startswith("WEBVTT") else "srt"
    try:
        cues = webvtt.from_buffer(text.split("\n"), format)
    except webvtt.WebVTTError as error:
        raise Unreadable("not SRT or WebVTT subtitles, or a time in it is not valid") from error
    for skipped in cues.parse_issues:
        if not _TIMES.match(skipped.lines[-1]):  # A cue that ends at its times has no words.
            raise Unreadable(f"the cue at line {skipped.line:,} cannot be read")
    # Of WebVTT, the library's plain text would keep readings and lose what follows a bare "<".
    written = "\n".join(cue.raw_text if format == "vtt" else cue.text for cue in cues.captions)
    # In SRT it takes a cue whose times it cannot read for more words of the cue before.
    if times := _TIMES.search(written):
        raise Unreadable(f"the times {times[0][:40]} cannot be read")
    words = (html.unescape(_MARKUP.sub("", line)).strip() for line in written.split("\n"))
    return Contents(format.upper(), [Draft(title=file.title, text="\n".join(filter(None, words)))])
