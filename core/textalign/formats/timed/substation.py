"""ASS and SSA subtitles."""

import re

from textalign.formats import omissions
from textalign.formats.reading import Contents, File, Unreadable
from textalign.formats.timed.cues import TimedLine
from textalign.formats.timed.subtitles import trimmed, with_documents
from textalign.wording import tr

_EVENT = re.compile(r"(?:Dialogue|Comment):")
_SECTION = re.compile(r"\[([\w +]+)\]")
_USUAL_FIELDS = ["layer", "start", "end", "style", "name", "l", "r", "v", "effect", "text"]
_DRAWING = re.compile(r"\{(?=[^{}]*+\})[^{}]*\\p[1-9][^{}]*\}[^{]*")
_BRACES = re.compile(r"\{([^{}\\]*+)[^{}]*+\}")
"""Styling, which begins at a backslash. What comes before that is a comment."""
_RUBY_STYLE = re.compile("rub[iy]|furigana|ルビ", re.I)
_UNTITLED = ("", "Default Aegisub file", "<untitled>")


def read_substation(file: File) -> Contents:
    import pysubs2

    contents = Contents("ASS")
    title, events = _sections(file.text(), contents)
    try:
        # The events alone: a fault in a style or an embedded font is no reason to refuse the text.
        parsed = pysubs2.SSAFile.from_string("\n".join(events), format_="ass")
    except ValueError as error:
        raise Unreadable(tr("not ASS or SSA subtitles, or a time in it is not valid")) from error
    lines = []
    shown = set()
    for number, event in enumerate(sorted(parsed, key=lambda event: event.start)):
        contents.leave_out(omissions.CUE_NAMES, event.name)
        text = event.text
        if "{" in text:
            contents.leave_out(omissions.COMMENTS, "".join(_BRACES.findall(text)))
            text = _BRACES.sub("", _DRAWING.sub("", text))
        text = text.replace("\\h", " ").replace("\\n", "\n").replace("\\N", "\n")
        if event.is_comment:
            contents.leave_out(omissions.COMMENTS, text)
        elif _RUBY_STYLE.search(event.style):
            contents.leave_out(omissions.RUBY, text)
        elif (event.start, event.end, text) in shown:  # Another layer, for an outline or shadow.
            contents.leave_out(omissions.REPEATS, text)
        else:
            shown.add((event.start, event.end, text))
            lines += [
                TimedLine(words, event.start, event.end, number, event.name, event.style)
                for words in map(trimmed, text.split("\n"))
                if words
            ]
    return with_documents(contents, lines, file.title if title in _UNTITLED else title, file)


def _sections(text: str, contents: Contents) -> tuple[str, list[str]]:
    """The title, and the events with their fields in the only order that the library knows."""
    title, section, events = "", "", []
    names = _USUAL_FIELDS
    for number, line in enumerate(map(str.strip, text.split("\n")), 1):
        if _EVENT.match(line):
            kind, _, values = line.partition(":")
            found = dict(zip(names, values.split(",", len(names) - 1), strict=False))
            if len(found) < len(names) or not {"start", "end"} < set(found):
                raise Unreadable(tr("the cue at line {line:,} cannot be read", line=number))
            style, name = found.get("style", ""), found.get("name", found.get("actor", ""))
            times = f"{found['start']},{found['end']}"
            events.append(f"{kind}: 0,{times},{style},{name},0,0,0,,{found[names[-1]]}")
        elif heading := _SECTION.fullmatch(line):
            section = heading[1].lower()
        elif section == "events" and line.startswith("Format:"):
            names = "".join(line.removeprefix("Format:").lower().split()).split(",")
        elif section == "script info" and line.startswith("Title:") and not title:
            title = line.removeprefix("Title:").strip()
        elif section == "script info" and line.startswith((";", "Original", "Script Updated")):
            contents.leave_out(omissions.FILE_HEADER, line)
        elif section in ("", "events"):
            contents.leave_out(omissions.STRAY_LINES, line)
    return title, events
