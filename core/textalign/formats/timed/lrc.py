"""LRC, the lyrics with time tags that music players show."""

import re

from textalign.formats.reading import MAX_UNPACKED_BYTES, Contents, File, Unreadable
from textalign.model.documents import Draft

_CLOCK = r"(\d{1,4}):(\d{1,2})(?:[.:,](\d{1,3}))?"
_TIME = re.compile(rf"\[{_CLOCK}\]")
_LEADING_TIMES = re.compile(rf"(?:\s*\[{_CLOCK}\])*+")
_WORD_TIME = re.compile(rf"[<\[]{_CLOCK}[>\]]")
_HEADER = re.compile(r"\[(ti|ar|al|au|lr|by|re|ve|la|id|tool|offset|length|#):(.*)\]", re.I)
_METADATA = {"ti": "title", "ar": "artist", "al": "album", "au": "author"}


def read_lrc(file: File) -> Contents:
    """The lines in the order sung. A refrain is written once, with a tag for each time."""
    metadata = {}
    sung: list[tuple[float, str]] = []
    time = 0.0
    for line in filter(None, map(str.strip, file.text().split("\n"))):
        if header := _HEADER.fullmatch(line):
            if (name := _METADATA.get(header[1].lower())) and header[2].strip():
                metadata[name] = header[2].strip()
            continue
        tags = leading[0] if (leading := _LEADING_TIMES.match(line)) else ""
        words = re.sub("  +", " ", _WORD_TIME.sub("", line)).strip()
        times = [int(m) * 60 + float(f"{s}.{part}") for m, s, part in _TIME.findall(tags)]
        # A line with no tag stays behind the one above it.
        sung += [(each, words) for each in times or [time]]
        time = times[0] if times else time
    if sum(len(words) for _, words in sung) > MAX_UNPACKED_BYTES:
        raise Unreadable(f"more than the limit of {MAX_UNPACKED_BYTES:,} characters")
    text = "\n".join(words for _, words in sorted(sung, key=lambda line: line[0])).strip()
    title = metadata.pop("title", file.title)
    return Contents("LRC", [Draft(title=title, text=text, metadata=metadata)])
