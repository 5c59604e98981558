"""LRC, the lyrics with time tags that music players show."""

import re
from bisect import bisect_right
from collections.abc import Iterable

from textalign.formats import omissions
from textalign.formats.builder import TextBuilder
from textalign.formats.reading import MAX_UNPACKED_BYTES, Contents, File, Unreadable
from textalign.formats.timed.cues import TimedLine, by_language
from textalign.model.documents import Draft
from textalign.model.spans import Span
from textalign.model.structure import Cue
from textalign.wording import tr

_CLOCK = r"(\d{1,4}):(\d{1,2})(?:[.:,](\d{1,3}))?(?:-\d)?"
_LEADING_TIME = re.compile(rf"\s*\[{_CLOCK}\]")
_WORD_TIME = re.compile(rf"[<\[]{_CLOCK}[>\]]")
_TAG = re.compile(r"\[([A-Za-z_]{1,20}|#) ?:((?:[^\[\]]|\[[^\[\]]*\])*+)\]")
_TAG_NAMES = {
    "ti": "title",
    "ar": "artist",
    "al": "album",
    "au": "author",
    "lr": "lyricist",
    "by": "timed_by",
    "re": "tool",
    "ve": "tool_version",
    "#": "comment",
    "id": "lrc_id",
}
_ROLES = {
    "lyricist": "[作填訳译]?[詞词]|작사|lyric(?:s|ist)?|words|written",
    "composer": "作?曲|작곡|compos(?:er|ed)|music",
    "arranger": "[編编]曲|편곡|arrange(?:r|d|ment)",
    "artist": "歌手?|唄|演唱|原唱|artist|singer|vocals?|sung|performed",
    "credits": r"\w{0,6}(?:制作人?|製作人?|[监監][制製]|混音|[录錄録]音|母[带帶]|和[声聲]"
    r"|吉他|[贝貝]斯|鼓|出品|[发發]行|翻[译譯訳]|演奏)\w{0,3}|produce[rd]|mix(?:ed|ing)"
    "|master(?:ed|ing)|guitars?|bass|drums|piano|op|sp|lrc|translat(?:ed|ion|or)",
}
_ROLE = "|".join(f"(?:{names})" for names in _ROLES.values())
_LABEL = re.compile(
    rf"(?:^|(?<=[\s/／]))((?:{_ROLE})(?:\s?(?:[・/／&、]|and)?\s?(?:{_ROLE})){{0,3}})"
    r"(?: by ?[:：]?| ?[:：])\s*",
    re.I,
)


def read_lrc(file: File) -> Contents:
    """The lines in the order sung. A refrain is written once, with a tag for each time."""
    contents = Contents("LRC")
    fields: dict[str, list[str]] = {}
    sung = _timed_lines(file.text(), fields)
    if sum(len(line.text) for line in sung) > MAX_UNPACKED_BYTES:
        limit = MAX_UNPACKED_BYTES
        raise Unreadable(tr("more than the limit of {limit:,} characters", limit=limit))
    sung.sort(key=lambda line: line.start)
    times = [line.start for line in sung]
    rests = [line.start for line in sung if not line.text]
    lines = [line for line in sung if line.text]
    lines = lines[_take_credits(lines, fields, contents) :]
    lines = lines[: len(lines) - _take_credits(reversed(lines), fields, contents)]
    metadata = {name: ", ".join(dict.fromkeys(values)) for name, values in fields.items()}
    title = metadata.pop("title", file.title)
    # A positive offset shows the words earlier.
    offset = metadata.pop("offset", "0")
    shift = -int(offset) if re.fullmatch(r"[+-]?\d{1,9}", offset) else 0
    for track in by_language(lines, lyrics=True) if len(set(times)) > 1 else [lines]:
        built = _stanzas(track, times, rests, shift)
        contents.drafts.append(
            Draft(title=title, text=built.text, metadata=dict(metadata), structure=built.structure)
        )
    return contents


def _timed_lines(text: str, fields: dict[str, list[str]]) -> list[TimedLine]:
    """The lines as written, each once for each of its times. Tags go into `fields`."""
    sung: list[TimedLine] = []
    time = 0
    for line in filter(None, map(str.strip, text.split("\n"))):
        position, times = 0, []
        while True:
            if clock := _LEADING_TIME.match(line, position):
                minutes, seconds, part = clock.groups("")
                times.append(int(minutes) * 60_000 + int(seconds) * 1000 + int(part.ljust(3, "0")))
                position = clock.end()
            elif not times and (tag := _TAG.match(line, position)):
                if value := tag[2].strip():
                    fields.setdefault(_TAG_NAMES.get(tag[1].lower(), tag[1].lower()), []).append(
                        value
                    )
                position = tag.end()
            else:
                break
        words = line[position:]
        if ":" in words:
            words = _WORD_TIME.sub("", words)
        if "  " in words:
            words = re.sub("  +", " ", words)
        if (words := words.strip()) or times:
            # A line with no tag stays behind the one above it.
            for each in times or [time]:
                sung.append(TimedLine(words, each, each, len(sung)))
            time = times[0] if times else time
    return sung


def _take_credits(
    lines: Iterable[TimedLine], fields: dict[str, list[str]], contents: Contents
) -> int:
    """Move the credits at one end of the song into `fields`, and return how many lines they are."""
    count = 0
    heading = ""
    for line in lines:
        before, *parts = _LABEL.split(line.text[:300])
        names = [*fields.get("title", []), *fields.get("artist", [])]
        # "Words by the sea" may be sung, but hardly with a capital after "by".
        if parts and not before and len(line.text) < 300 and _is_name(line.text, parts[1]):
            for label, name in zip(parts[::2], parts[1::2], strict=True):
                roles = [role for role in _ROLES if _has_role(label, role)] or ["credits"]
                for role in roles:
                    value = name.strip(" /／\u3000")
                    fields.setdefault(role, []).append(
                        f"{label}: {value}" if role == "credits" else value
                    )
            contents.leave_out(omissions.FILE_HEADER, heading)
            count, heading = count + 1 + bool(heading), ""
        elif count and " : " in line.text:
            fields.setdefault("credits", []).append(line.text)
            count += 1
        elif not count and not heading and " - " in line.text:
            # "Title - Artist" is known by the tags, or by the credits after it.
            if any(part.strip() in names for part in line.text.split(" - ")):
                contents.leave_out(omissions.FILE_HEADER, line.text)
                count += 1
            else:
                heading = line.text
        else:
            break
    return count


def _is_name(line: str, name: str) -> bool:
    return bool(name) and (":" in line or "：" in line or not name[0].islower())


def _has_role(label: str, role: str) -> bool:
    words = re.findall(_ROLE, label, re.I)
    return any(re.fullmatch(_ROLES[role], word, re.I) for word in words)


def _stanzas(lines: list[TimedLine], times: list[int], rests: list[int], shift: int) -> TextBuilder:
    """A time with no words ends a stanza. Each line is shown until the next time."""
    builder = TextBuilder()
    stanza = first = 0
    for line in lines:
        rests_before = bisect_right(rests, line.start - 1) if rests else 0
        if builder.length and rests_before > stanza:
            builder.paragraphs.append(Span(first, builder.length))
            first = builder.add("\n\n").end
        elif builder.length:
            builder.add("\n")
        stanza = rests_before
        span = builder.add(line.text)
        end = times[min(bisect_right(times, line.start), len(times) - 1)]
        if times[-1]:
            builder.cues.append(Cue(span, max(line.start + shift, 0), max(end + shift, 0)))
    if builder.length:
        builder.paragraphs.append(Span(first, builder.length))
    return builder
