"""Aozora Bunko's text files: a heading, a legend of the notation, the work, and a colophon."""

import re

from textalign.formats.books.html_text import page_of
from textalign.formats.reading import Contents, File
from textalign.model.documents import Draft

_LEGEND = re.compile(r"^-{20,}\s*\n\s*[【《［\[]テキスト中に現れる記号について", re.M)
_RULE = re.compile(r"^-{20,} *$", re.M)
_END_NOTE = "［＃本文終わり］"
_COLOPHON = re.compile(r"^(?:翻訳の)?底本[：:]", re.M)
_RUBY = re.compile(r"[一-鿿々]《[ぁ-ゖァ-ヺー]+》")
_LICENCE = re.compile(r"「(クリエイティブ・コモンズ[^」\n]{0,80})」(?:（(http[^）\s]{0,200})）)?")
_ACCENTED = re.compile(r"〔([ -~]*+[¡-ɏ][ -ɏ]*+)〕")
# A character that Unicode lacks. The library would show its description as if that were the text.
_UNRESOLVED = re.compile(r'<span class="aozora-gaiji" data-description="[^"]*">[^<]*</span>')
# Emphasis and the like, which we drop anyway, and whose targets cost the library quadratic time.
_BACK_NOTE = re.compile(r"(?<!※)［＃「(?:[^［］\n]++|［[^［］\n]*+］)*+］")
_TRANSLATOR = re.compile(r"(.{1,100}?)[ 　]*(?:改訳|共訳|編訳|翻訳|訳)")
_MOST_HEADING_LINES = 8


def is_aozora(text: str) -> bool:
    return _has_frame(text) or "［＃" in text or bool(_RUBY.search(text))


def _has_frame(text: str) -> bool:
    """Whether this is a whole file, rather than a passage in the notation."""
    return bool(_LEGEND.search(text[:5000]) or _COLOPHON.search(text)) or _END_NOTE in text


def read_aozora(file: File, text: str) -> Contents:
    heading, body, colophon = _parts(text.lstrip("\n")) if _has_frame(text) else ("", text, "")
    lines = [line.strip() for line in _without_notation(heading, file).split("\n") if line.strip()]
    metadata = _credits(lines[1:]) | _provenance(_without_notation(colophon, file))
    draft = Draft(
        title=lines[0] if lines else file.title,
        text=_without_notation(body, file),
        metadata=metadata,
    )
    return Contents("Aozora Bunko text", [draft])


def _parts(text: str) -> tuple[str, str, str]:
    """The heading, the work and the colophon."""
    heading = ""
    if (legend := _LEGEND.search(text[:5000])) and (end := _RULE.search(text, legend.end())):
        heading, text = text[: legend.start()], text[end.end() :]
    # Only now, because the legend may give the closing note as an example.
    text, _, colophon = text.partition(_END_NOTE)
    if not colophon and (start := _COLOPHON.search(text)):
        text, colophon = text[: start.start()], text[start.start() :]
    top, *body = re.split(r"\n[ 　]*\n", text, maxsplit=1)
    if not legend and body and body[0].strip() and top.count("\n") < _MOST_HEADING_LINES:
        heading, text = top, body[0]
    return heading, text, colophon


def _without_notation(text: str, file: File) -> str:
    import aozora

    # The notation's stand-ins for the two-character repeat marks.
    text = text.replace("／″＼", "〴〵").replace("／＼", "〳〵")
    html = _UNRESOLVED.sub("〓", aozora.parse_to_html(_BACK_NOTE.sub("", text)))
    text = page_of(html, file.progress).text
    # The library composes 〔cafe'〕 into 〔café〕, but keeps the brackets that asked for it.
    return _ACCENTED.sub(r"\1", text)


def _credits(lines: list[str]) -> dict[str, str]:
    """The lines below the title: any subtitles, then the author, then any translators."""
    translators: list[str] = []
    while lines and (match := _TRANSLATOR.fullmatch(lines[-1])):
        translators.insert(0, match[1])
        lines = lines[:-1]
    credits = {
        "author": lines[-1] if lines else "",
        "translator": "、".join(translators),
        "subtitle": " / ".join(lines[:-1]),
    }
    return {name: value for name, value in credits.items() if value}


def _provenance(colophon: str) -> dict[str, str]:
    """The edition, and the licence. Aozora Bunko states one only where the file needs it."""
    found = {}
    if edition := re.search(r"^(?:翻訳の)?底本[：:](.+)", colophon, re.M):
        found["edition"] = edition[1].strip()
    if licence := _LICENCE.search(colophon):
        found["licence"] = " ".join(filter(None, licence.groups()))
    elif colophon:
        found["licence"] = "none stated; see Aozora Bunko's card for the work"
    return found
