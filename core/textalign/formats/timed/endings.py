"""Which of this folder's readers takes each file ending."""

from textalign.formats.lazy_reader import lazy_reader
from textalign.formats.reading import Reader

READERS: dict[str, Reader] = {
    **dict.fromkeys([".srt", ".vtt"], lazy_reader("timed.subtitles", "read_subtitles")),
    **dict.fromkeys([".ass", ".ssa"], lazy_reader("timed.substation", "read_substation")),
    ".lrc": lazy_reader("timed.lrc", "read_lrc"),
}
