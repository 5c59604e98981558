"""The text of a TMX or XLIFF segment, among the codes that stand for the source's formatting."""

import re
from collections.abc import Iterator, Mapping
from html import unescape
from typing import Any

from textalign.formats.reading import Contents, File, Unreadable, declared_encoding
from textalign.wording import tr, translatable

CONTROL = "x-U{:04X}"
"""The type of the element that stands for a control character in our own TMX."""

_CONTROL = re.compile("x-U(00[01][0-9A-F]|FFF[EF])")
_DECLARATION = re.compile(r"\A\s*<\?xml[^>]*>")
_CODES = {"bpt", "ept", "it", "ph", "ut", "x", "bx", "ex", "sc", "ec"}
_SPACE_TYPE = re.compile(r"(x-|xlf:)?(lb|pb|cb|br|tab|(line|soft)-?(break|return))", re.I)
_SPACE_CODE = re.compile(
    r"</?(\w+:)?(br|cr|tab|p|div|li|td|h[1-6]|(line|soft)-?(break|return))\b"  # HTML and XML
    r'|<mq:ch val="\s"'  # memoQ
    r"|\\(line|par|tab)\b"  # RTF
    r"|^(\s|\\[nrt])+$",
    re.I,
)
_ENTITIES = re.compile(r"(&#?\w{1,30};)+")
# Written so that it is tried only at the start of a stretch of white space.
_LINE_BREAK = re.compile(r"(?<!\s)\s*[\n\r\v\f\x85\u2028\u2029]\s*")
_BREAK_CODE = re.compile(r"(?<!\s)\s*\0[\s\0]*")
_NEEDS_NO_SPACE = re.compile("[。、，．！？」』）】〕》〉]")
_OPENS = re.compile("[「『（【〔《〈]")


def one_line(text: str) -> str:
    """The text without line breaks and indents. Each is a space, unless beside CJK punctuation."""
    text = text.strip()
    return text if text.isprintable() else _LINE_BREAK.sub(_joint, text)


def _joint(found: re.Match[str]) -> str:
    text, (start, end) = found.string, found.span()
    return "" if _NEEDS_NO_SPACE.match(text, start - 1) or _OPENS.match(text, end) else " "


def as_utf8(file: File) -> bytes:
    """An XML file for the parser, which itself knows no 髙 or ① in Shift_JIS."""
    text = _DECLARATION.sub("", file.text(declared_encoding(file.data)), count=1)
    return text.encode(errors="surrogatepass")


def name_of(element: Any) -> str:
    """An element's tag without its namespace."""
    if not isinstance(element.tag, str):
        raise Unreadable(
            tr("uses the XML entity {name}, which is never expanded", name=element.text)
        )
    return element.tag.rpartition("}")[2]


def all_text(element: Any) -> str:
    return " ".join(element.itertext())


def segment_text(element: Any, contents: Contents, codes: Mapping[str, str] = {}) -> str:
    """The words in an element. `codes` are those that the file keeps outside it, by their ids."""
    if not len(element):
        return str(element.text or "").strip()
    # XML can hold no NUL, so one marks each break until the text is whole.
    text = "".join(_pieces(element, contents, codes))
    return _BREAK_CODE.sub(_joint, text).strip()


def _pieces(element: Any, contents: Contents, codes: Mapping[str, str]) -> Iterator[str]:
    """The text piece by piece, with NUL for a code that breaks the line."""
    yield element.text or ""
    for child in element:
        name = name_of(child)
        kind = child.get("subType") or child.get("ctype") or child.get("type", "")
        if control := _CONTROL.fullmatch(kind):
            yield chr(int(control[1], 16))
        elif name == "cp" and re.fullmatch("0*(10)?[0-9A-Fa-f]{1,4}", child.get("hex", "")):
            yield chr(int(child.get("hex"), 16))
        elif child.get("mtype") == "x-sdl-deleted":
            contents.leave_out(translatable("tracked deletions"), all_text(child))
        elif name in _CODES:
            code = "".join(child.itertext()) or codes.get(
                child.get("dataRef") or child.get("id"), ""
            )
            plain = child.get("equiv-text") or child.get("equiv") or ""
            if _ENTITIES.fullmatch(code) and unescape(code) != code:
                yield unescape(code)
            else:
                contents.leave_out(translatable("formatting codes"), all_text(child))
                if _SPACE_TYPE.fullmatch(kind) or _SPACE_CODE.search(unescape(code or plain)):
                    yield "\0"
                elif "noBreakHyphen" in code:
                    yield "-"
                elif "<" not in plain:
                    yield plain
        else:
            yield from _pieces(child, contents, codes)
        yield child.tail or ""
