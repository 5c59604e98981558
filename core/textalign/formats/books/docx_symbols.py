"""Characters that Word stores as a place in a symbol font, or inside a field's instruction."""

import re

from textalign.formats.books.paragraphs import UNKNOWN_CHARACTER, with_ruby

_SYMBOL_FROM_32 = (
    " !∀#∃%&∋()∗+,−./0123456789:;<=>?≅ΑΒΧΔΕΦΓΗΙϑΚΛΜΝΟ"
    "ΠΘΡΣΤΥςΩΞΨΖ[∴]⊥_〓αβχδεφγηιϕκλμνοπθρστυϖωξψζ{|}∼"
)
_SYMBOL_FROM_160 = "€ϒ′≤⁄∞ƒ♣♦♥♠↔←↑→↓°±″≥×∝∂•÷≠≡≈…〓〓↵ℵℑℜ℘⊗⊕∅∩∪⊃⊇⊄⊂⊆∈∉∠∇〓〓〓∏√⋅¬∧∨⇔⇐⇑⇒⇓◊〈〓〓〓∑"
_WINGDINGS_CODES = b" JKLln\xa7\xab\xdf\xe0\xe1\xe2\xe7\xe8\xf3\xfb\xfc\xfe"
_FONTS = {
    "symbol": dict(enumerate(_SYMBOL_FROM_32, 32)) | dict(enumerate(_SYMBOL_FROM_160, 160)),
    # Those that AutoCorrect and the list of bullets put into prose.
    "wingdings": dict(zip(_WINGDINGS_CODES, " ☺😐☹●■▪★←→↑↓⬅➔⇔✗✓☑", strict=True)),
}
_RUBY_FIELD = re.compile(r"\\o(?:\\a[cdlr])?\(\\s\\up ?\d+\(([^()]*)\)[,;](?!\\s)(.*)\)", re.I)
_SWITCH = re.compile(r'\\\* *(?:"[^"]*"|[^\s\\]+)|\\[a-z]+(?: ?-?\d+)?|\\(.)|[(),;]', re.I)
_SYMBOL_FIELD = re.compile(r'(\d{1,5})\b(?:.*\\f *"([^"]*)")?')


def symbol(font: str, code: int) -> str:
    """Word moves the codes of a symbol font to U+F000 and up, in the private use area."""
    if (table := _FONTS.get(font.lower())) or code >> 8 == 0xF0:
        return (table or {}).get(code & 0xFF, UNKNOWN_CHARACTER)
    return chr(code) if 32 <= code < 0x110000 else UNKNOWN_CHARACTER


def is_symbol_font(font: str) -> bool:
    return font.lower() in _FONTS


def shown_by(name: str, arguments: str) -> str:
    """The text of a field that has no stored result. EQ holds ruby and enclosed characters."""
    if name == "EQ":
        if ruby := _RUBY_FIELD.search(arguments):
            return with_ruby(_plain(ruby[2]), _plain(ruby[1]))
        return _plain(arguments)
    if name == "SYMBOL" and (found := _SYMBOL_FIELD.match(arguments)):
        return symbol(found[2] or "", int(found[1]))
    return arguments.partition(" ")[2].strip() if name in ("MACROBUTTON", "GOTOBUTTON") else ""


def _plain(equation: str) -> str:
    """An EQ field's characters, without its switches and the brackets of their arguments."""
    return _SWITCH.sub(lambda switch: switch[1] or "", equation).strip()
