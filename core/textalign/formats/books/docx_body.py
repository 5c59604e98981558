"""Walking the paragraphs of a Word document, with their runs, fields and text boxes."""

from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any

from textalign.formats import omissions
from textalign.formats.books.docx_styles import Style, Styles, attribute, heading_level, is_on
from textalign.formats.books.docx_symbols import is_symbol_font, shown_by, symbol
from textalign.formats.books.paragraphs import (
    UNKNOWN_CHARACTER,
    Paragraph,
    unmarked,
    with_ruby,
)
from textalign.formats.reading import Contents, unix_lines
from textalign.formats.xml_events import release, too_deep

_KIND_OF_FIELD = {
    "TOC": omissions.CONTENTS,
    "INDEX": omissions.CONTENTS,
    "NOTEREF": omissions.NOTE_MARKERS,
}
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_MAX_NESTED_FIELDS = 256
_COPY = "copy"
"""The kind of a version of some content that the file holds for other programs to show."""


@lru_cache(maxsize=1024)
def _name(tag: Any) -> str:
    return str(tag).rpartition("}")[2]


@dataclass
class _Field:
    instruction: list[str] = field(default_factory=list)
    has_result: bool = False
    kind: str = ""
    """Why its result is left out, if it is."""


class Body:
    def __init__(self, styles: Styles, contents: Contents) -> None:
        self._styles, self._leave_out = styles, contents.leave_out
        self._paragraphs: list[Paragraph] = []
        self._pieces: list[str] = []
        self._fields: list[_Field] = []
        self._boxes: list[Any] = []
        """Paragraphs in text boxes, which follow the paragraph that anchors them."""
        self._breaks = 1
        self._parent: Any = None
        self._kind_of_parent: str | None = ""
        self._style = Style()

    def read(self, paragraph: Any) -> None:
        if (parent := paragraph.getparent()) is not self._parent:
            if (kind := _kind_by_ancestors(paragraph)) is None:
                return
            self._end_paragraph(blank_line=False)
            self._parent, self._kind_of_parent = parent, kind
        if self._kind_of_parent != _COPY:
            self._read_paragraph(paragraph, self._kind_of_parent or "")
        release(paragraph)

    def finished(self) -> list[Paragraph]:
        self._end_paragraph(blank_line=False)
        return self._paragraphs

    def _read_paragraph(self, paragraph: Any, kind: str) -> None:
        style, runs_on = Style(), False
        if len(paragraph) and _name(paragraph[0].tag) == "pPr":
            style, runs_on = self._format_of(paragraph[0])
        self._style = style
        kind = kind or (omissions.CONTENTS if style.is_contents else "")
        self._walk(paragraph, kind)
        if not runs_on:
            # A field that lost its end would take all later text for its instruction.
            while self._fields and not self._fields[-1].has_result:
                self._leave_out(omissions.HIDDEN, "".join(self._fields.pop().instruction))
            self._end_paragraph(blank_line=not (kind or self._fields or style.is_hidden))

    def _format_of(self, properties: Any) -> tuple[Style, bool]:
        """A paragraph's style, and whether its text runs on into the next paragraph."""
        style, runs_on = Style(), False
        for setting in properties:
            name = _name(setting.tag)
            if name == "pStyle":
                style = self._styles[attribute(setting)]
            elif name == "outlineLvl":
                style = style._replace(level=heading_level(setting))
            elif name == "framePr":
                runs_on |= attribute(setting, "dropCap") in ("drop", "margin")
            elif name == "rPr":  # The format of the mark that ends the paragraph.
                marks = (
                    mark for mark in setting if _name(mark.tag) in ("del", "moveFrom", "vanish")
                )
                runs_on |= any(map(is_on, marks))
        return style, runs_on

    def _end_paragraph(self, blank_line: bool) -> None:
        text = unix_lines("".join(self._pieces)).rstrip()
        self._pieces = []
        if text:
            shown = text.lstrip("\n")
            breaks = self._breaks + len(text) - len(shown)
            self._paragraphs.append(Paragraph(shown, self._style.level, breaks))
            self._breaks = 1
        else:
            self._breaks += blank_line
        if self._boxes:
            boxes, self._boxes = self._boxes, []
            fields, self._fields = self._fields, []
            for box, kind in boxes:
                self._read_paragraph(box, kind)
            self._end_paragraph(blank_line=False)
            self._fields = fields

    def _walk(self, parent: Any, kind: str, font: str = "") -> None:
        """Read what an element holds. `kind` is why all of it is left out, if it is."""
        for element in parent:
            name = _name(element.tag)
            if name == "t" or name == "delText":
                text = element.text or ""
                if font:
                    text = "".join(
                        self._symbol(font, ord(c)) if c >= "\uf000" or c <= "\xff" else c
                        for c in text
                    )
                self._add(text, kind)
            elif name == "r":
                self._read_run(element, kind)
            elif name in ("pPr", "rPr", "sdtPr"):
                continue
            elif name in _CHARACTERS:
                self._add(_CHARACTERS[name], kind)
            elif name in ("instrText", "delInstrText") and self._fields:
                self._fields[-1].instruction.append(element.text or "")
            elif name == "fldChar":
                self._step_field(attribute(element, "fldCharType"), kind)
            elif name == "footnoteReference" or name == "endnoteReference":
                if attribute(element, "customMarkFollows") in ("1", "true"):
                    kind = kind or omissions.NOTE_MARKERS
            else:
                self._read_container(element, name, kind)

    def _read_run(self, run: Any, kind: str) -> None:
        hidden, font = self._style.is_hidden, ""
        if len(run) and _name(run[0].tag) == "rPr":
            for setting in run[0]:
                name = _name(setting.tag)
                if name == "rStyle":
                    # Hiding is a toggle: the run's style reverses the paragraph's.
                    hidden ^= self._styles[attribute(setting)].is_hidden
                elif name == "vanish":
                    hidden = is_on(setting)
                elif name == "rFonts" and is_symbol_font(attribute(setting, "ascii")):
                    font = attribute(setting, "ascii")
        self._walk(run, kind or (omissions.HIDDEN if hidden else ""), font)

    def _read_container(self, element: Any, name: str, kind: str) -> None:
        if name == "p":
            self._boxes.append((element, kind))
        elif name == "ruby":
            base, reading = (
                self._text_of(element.find(part), kind) for part in ("{*}rubyBase", "{*}rt")
            )
            self._pieces.append(with_ruby(base, reading))
        elif name in ("sym", "symEx"):
            code = int(attribute(element, "char") or "0", 16)
            self._add(self._symbol(attribute(element, "font"), code), kind)
        elif name == "AlternateContent":
            self._walk(_version_shown(element), kind)
        elif name == "fldSimple":
            self._fields.append(_Field([attribute(element, "instr")]))
            if len(element):
                self._step_field("separate", kind)
                self._walk(element, kind)
            self._step_field("end", kind)
        elif name == "docPr":
            self._leave_out(omissions.DESCRIPTIONS, element.get("descr", ""))
        elif name == "textpath":
            self._leave_out(omissions.DRAWINGS, element.get("string", ""))
        elif len(element):
            self._walk(element, kind or _kind_of_container(element, name))

    def _text_of(self, element: Any, kind: str) -> str:
        first = len(self._pieces)
        self._walk(() if element is None else element, kind)
        text = "".join(self._pieces[first:])
        del self._pieces[first:]
        return text

    def _symbol(self, font: str, code: int) -> str:
        if (character := symbol(font, code)) == UNKNOWN_CHARACTER:
            self._leave_out(omissions.UNKNOWN_SYMBOLS, character)
        return character

    def _step_field(self, step: str, kind: str) -> None:
        """A field is `begin`, an instruction, perhaps `separate` and a result, then `end`."""
        if step == "begin":
            if len(self._fields) > _MAX_NESTED_FIELDS:
                raise too_deep(_MAX_NESTED_FIELDS)
            self._fields.append(_Field())
        elif self._fields:
            current = self._fields[-1] if step == "separate" else self._fields.pop()
            name, _, arguments = "".join(current.instruction).strip().partition(" ")
            name, slash, switches = name.partition("\\")
            shown = shown_by(name.upper(), f"{slash}{switches} {arguments}".strip())
            if step == "separate":
                current.has_result = True
                current.kind = _COPY if shown else _KIND_OF_FIELD.get(name.upper(), "")
            else:
                self._add(shown, kind)

    def _add(self, text: str, kind: str) -> None:
        for open_field in reversed(self._fields):
            if not open_field.has_result:
                open_field.instruction.append(text)
                return
            kind = open_field.kind or kind
        if not kind:
            self._pieces.append(text)
        elif kind != _COPY:
            self._leave_out(kind, unmarked(text))


def _version_shown(alternatives: Any) -> Any:
    """Of several versions of one piece of content, the first that has text."""
    for version in alternatives:
        if next(version.iter("{*}t", "{*}symEx", "{*}sym"), None) is not None:
            return version
    return alternatives[0] if len(alternatives) else ()


def _kind_of_container(element: Any, name: str) -> str:
    if name in ("del", "moveFrom") or (name == "tr" and element.find("{*}trPr/{*}del") is not None):
        return omissions.DELETED
    if name == "sdt":
        if attribute(element.find("{*}sdtPr/*/{*}docPartGallery")) == "Table of Contents":
            return omissions.CONTENTS
        if is_on(element.find("{*}sdtPr/{*}showingPlcHdr")):
            return omissions.CONTROLS
    return ""


def _kind_by_ancestors(paragraph: Any) -> str | None:
    """Why a paragraph is left out, if it is. None for one inside another paragraph."""
    kind = ""
    for ancestor in paragraph.iterancestors():
        name = _name(ancestor.tag)
        if name == "p":
            return None
        if name in ("Choice", "Fallback") and ancestor.getprevious() is not None:
            kind = _COPY
        kind = kind or _kind_of_container(ancestor, name)
    return kind
