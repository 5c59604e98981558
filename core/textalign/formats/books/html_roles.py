"""What an HTML element is to a reader: body text, something beside it, or a character."""

import re
import unicodedata
from collections.abc import Mapping
from contextlib import suppress

from textalign.formats import omissions
from textalign.formats.books.paragraphs import UNKNOWN_CHARACTER


def _each(*kinds: tuple[str, str]) -> dict[str, str]:
    return {name: kind for kind, names in kinds for name in names.split()}


CODE = "code"
"""Scripts and style sheets, which are no part of a page's text."""

KIND_OF_TAG = _each(
    (CODE, "script style"),
    (omissions.HIDDEN, "template noscript noframes iframe annotation annotation-xml"),
    (omissions.NAVIGATION, "nav"),
    (omissions.DRAWINGS, "svg"),
    (omissions.CONTROLS, "select button datalist"),
    (omissions.RUBY_BRACKETS, "rp"),
)
_KIND_OF_ROLE = _each(
    (omissions.NAVIGATION, "navigation landmarks page-list pagelist"),
    (omissions.CONTENTS, "toc"),
    (omissions.NOTE_MARKERS, "noteref backlink"),
    (omissions.PAGE_NUMBERS, "pagebreak"),
    (omissions.FOOTNOTES, "footnote footnotes endnote endnotes rearnote rearnotes"),
)
_KIND_OF_CLASS = _each(
    (omissions.NAVIGATION, "nav navbar navigation mw-editsection"),
    (omissions.CONTENTS, "toc"),
    (omissions.NOTE_MARKERS, "noteref footnote-ref fnanchor msofootnotereference sdfootnoteanc"),
    (omissions.PAGE_NUMBERS, "pagenum"),
    (omissions.FOOTNOTES, "footnote footnotes msofootnotetext msoendnotetext sdfootnote"),
    (omissions.READING_MARKS, "kaeriten aozora-kaeriten"),
    (omissions.HIDDEN, "sr-only visually-hidden screen-reader-text"),
)
_HIDES = re.compile(r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*hidden)", re.I)
_SHOWS = re.compile(r"(?<![\w-])(?:display\s*:\s*+(?!none)|visibility\s*:\s*visible)", re.I)
_SIMPLE_SELECTOR = re.compile(r"[a-z0-9]*([.#][\w-]+)")
_NAME = re.compile(r"[.#][\w-]+")
_CHARACTER_CLASS = re.compile("gaiji|drop-?_?cap|initial")
_AOZORA_NOTE = re.compile("※?(?:［＃|[(])(.{1,200})[)］]")


class Hidden:
    """The classes and ids that style sheets hide.

    Only a rule such as `.a` or `span#b` counts, and only if no other rule can show its element.
    """

    def __init__(self) -> None:
        self._hiding: dict[str, str] = {}
        """Each selector, with its class or id."""
        self._shown: set[str] = set()
        self._unread: list[str] = []

    def add(self, css: str) -> None:
        self._unread.append(css)
        if self._hiding or _HIDES.search(css):
            self._read("\n".join(self._unread), conditional=False)
            self._unread = []

    def _read(self, css: str, conditional: bool) -> None:
        import tinycss2

        # The library recurses on brackets. A sheet too deep for it hides nothing.
        with suppress(RecursionError):
            for rule in tinycss2.parse_stylesheet(css, skip_comments=True, skip_whitespace=True):
                if not getattr(rule, "content", None):
                    continue
                body = tinycss2.serialize(rule.content)
                if rule.type == "at-rule":
                    if not conditional:
                        self._read(body, conditional=True)
                elif _SHOWS.search(body):
                    self._shown.update(_NAME.findall(tinycss2.serialize(rule.prelude)))
                elif _HIDES.search(body) and not conditional:
                    for selector in tinycss2.serialize(rule.prelude).split(","):
                        if simple := _SIMPLE_SELECTOR.fullmatch(selector.strip()):
                            self._hiding[simple[0]] = simple[1]

    def holds(self, tag: str, attributes: Mapping[str, str]) -> bool:
        if style := attributes.get("style"):
            if _HIDES.search(style):
                return True
            if _SHOWS.search(style):
                return False
        if attributes.get("hidden", "until-found") != "until-found":
            return True
        if not self._hiding:
            return False
        names = [f".{name}" for name in attributes.get("class", "").split()]
        names.append(f"#{attributes.get('id', '')}")
        hidden = any(name in self._hiding or tag + name in self._hiding for name in names)
        return hidden and self._shown.isdisjoint(names)


def kind_of(tag: str, attributes: Mapping[str, str], classes: list[str], hidden: Hidden) -> str:
    """Why an element with attributes is no part of the body, or "" if it is part of it."""
    roles = f"{attributes.get('role', '')} {attributes.get('epub:type', '')}"
    for role in roles.replace("doc-", "").split():
        if role in _KIND_OF_ROLE:
            return _KIND_OF_ROLE[role]
    # A script often shows a whole page only when it has loaded.
    if tag in ("html", "body"):
        return ""
    for name in classes:
        if name in _KIND_OF_CLASS:
            return _KIND_OF_CLASS[name]
    return omissions.HIDDEN if hidden.holds(tag, attributes) else ""


def pictured_character(alt: str, classes: list[str]) -> str:
    """The text that an image stands for, such as a rare kanji or an initial; "" for a picture."""
    letters = [c for c in alt if unicodedata.category(c) not in ("Mn", "Cf", "Sk")]
    if len(letters) == 1 and alt not in "図絵画像":
        return alt
    if not (marked := _CHARACTER_CLASS.search(" ".join(classes))):
        return ""
    if 0 < len(letters) <= 4 and alt != "外字":
        return alt
    return described_character(alt) or (UNKNOWN_CHARACTER if marked[0] == "gaiji" else "")


def described_character(note: str) -> str:
    """The character that a note on one of Aozora Bunko's pages describes, or ""."""
    from textalign.formats.prose.aozora_characters import described

    found = _AOZORA_NOTE.fullmatch(note)
    return described(found[1]).replace(UNKNOWN_CHARACTER, "") if found else ""
