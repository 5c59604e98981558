"""SRT and WebVTT subtitles."""

from textalign.documents import Draft
from textalign.formats.reading import Contents, File


def read_subtitles(file: File) -> Contents:
    from pysubs2 import SSAFile

    format = file.name[-3:].lower()
    cues = SSAFile.from_string(file.text(), format_=format)
    text = "\n".join(cue.plaintext for cue in cues)
    return Contents(format.upper(), [Draft(title=file.title, text=text)])
