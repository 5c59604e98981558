"""Bring the Japanese catalogue up to date with the source, and compile it.

New messages get an empty translation, and those that are gone are dropped. The files have no
line numbers or dates, so that they change only when a message does.
"""

import ast
import sys
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog, Message
from babel.messages.mofile import write_mo
from babel.messages.pofile import read_po, write_po

ROOT = Path(__file__).parents[1]
SOURCES = sorted(path for folder in ("core", "tui") for path in (ROOT / folder).rglob("*.py"))
EDITED = ROOT / "core/textalign/locale/ja/LC_MESSAGES/textalign.po"
COMPILED = EDITED.with_suffix(".mo")

MARKERS = {"tr": 1, "translatable": 1, "trn": 2, "trc": 2, "translatable_plural": 2}
"""The functions that mark messages, each with the number of its arguments that are wording."""


class _Undated(Catalog):
    """Babel would put the time and its own version in the header."""

    @property  # type: ignore[misc]
    def mime_headers(self) -> list[tuple[str, str]]:
        needed = ("Language", "Plural-Forms", "Content-Type")
        return [(name, value) for name, value in super().mime_headers if name in needed]


def marked_literals(node: ast.AST) -> list[ast.Constant]:
    """The strings that a node marks for translation, if it is a call of one of the `MARKERS`."""
    if not (isinstance(node, ast.Call) and isinstance(node.func, ast.Name)):
        return []
    arguments = node.args[: MARKERS.get(node.func.id, 0)]
    return [argument for argument in arguments if isinstance(argument, ast.Constant)]


def source_messages() -> Iterator[Message]:
    """Babel's own extractor would miss the calls inside f-strings, on Python 3.11."""
    for path in SOURCES:
        for node in ast.walk(ast.parse(path.read_bytes())):
            match node, [str(literal.value) for literal in marked_literals(node)]:
                case ast.Call(func=ast.Name(id="trc")), [context, words]:
                    yield Message(words, context=context)
                case _, [singular, plural]:
                    yield Message((singular, plural))
                case _, [words]:
                    yield Message(words)


def edited_catalogue() -> Catalog:
    with EDITED.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated_catalogue() -> Catalog:
    """The source's messages, with the translations and comments that the edited file has."""
    edited = edited_catalogue()
    updated = _Undated("ja", header_comment="# See docs/translating.md.", fuzzy=False)
    for message in sorted(source_messages()):
        known = edited.get(message.id, message.context)
        if known and known.id == message.id and not known.fuzzy:
            message.string, message.user_comments = known.string, known.user_comments
        message.flags.clear()
        updated[message.id] = message
    return updated


def files(catalogue: Catalog) -> dict[Path, bytes]:
    edited, compiled = BytesIO(), BytesIO()
    write_po(edited, catalogue, width=0, no_location=True)
    write_mo(compiled, catalogue)
    return {EDITED: edited.getvalue().rstrip() + b"\n", COMPILED: compiled.getvalue()}


def untranslated(catalogue: Catalog) -> list[Message]:
    return [message for message in catalogue if not "".join(message.string or "")]


if __name__ == "__main__":
    japanese = updated_catalogue()
    for path, content in files(japanese).items():
        path.write_bytes(content)
    for missing in untranslated(japanese):
        print(f"No Japanese: {missing.id!r}")
    sys.exit(bool(untranslated(japanese)))
