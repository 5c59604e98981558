"""Which of this folder's readers takes each file ending."""

from textalign.formats.reading import Reader
from textalign.formats.timed.lrc import read_lrc
from textalign.formats.timed.substation import read_substation
from textalign.formats.timed.subtitles import read_subtitles

READERS: dict[str, Reader] = {
    **dict.fromkeys([".srt", ".vtt"], read_subtitles),
    **dict.fromkeys([".ass", ".ssa"], read_substation),
    ".lrc": read_lrc,
}
