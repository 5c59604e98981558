"""How Aozora Bunko writes the characters that Shift_JIS lacks, and what they are in Unicode."""

import re
import unicodedata
from functools import lru_cache

MISSING = "〓"
"""The printer's mark for a character that is not to be had."""

_UNICODE = re.compile(r"U\+([0-9A-Fa-f]{4,5})\b")
_PLANE_ROW_CELL = re.compile(r"(?:水準? ?|番号|[、」])([12])-(\d\d?)-(\d\d?)(?![-\d])", re.A)
_QUOTED = re.compile("「[^「」]*」(?=[^、］])")
_KANA_FORM = re.compile(r"((?:小書き|半?濁点付き)+)[平片]仮名([ぁ-ヺ])(?:、|$)")
_ROMAN = re.compile(r"ローマ数字([123]?)([0-9])(?:、|$)")
# Python has the mathematical forms of these two brackets.
_WIDE = str.maketrans("⦅⦆", "｟｠")
_ROMAN_UNITS = ["", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX"]

# Only these pairs are accents, so that the apostrophe of "C'est" and the comma of "mais," stay.
_MARKS = {
    "`": ("\u0300", "aeiou"),
    "'": ("\u0301", "aeiouy"),
    "^": ("\u0302", "aeiou"),
    "~": ("\u0303", "ainou"),
    ":": ("\u0308", "aeiouy"),
    "_": ("\u0304", "aeiou"),
    "&": ("\u030a", "au"),
    ",": ("\u0327", "c"),
}
_ACCENTS = {
    letter + mark: unicodedata.normalize("NFC", letter + combining)
    for mark, (combining, letters) in _MARKS.items()
    for letter in letters + letters.upper()
} | {"ae&": "æ", "AE&": "Æ", "oe&": "œ", "OE&": "Œ", "s&": "ß", "o/": "ø", "O/": "Ø"}
_ACCENTS |= {"!@": "¡", "?@": "¿"}
_ACCENT = re.compile("|".join(map(re.escape, sorted(_ACCENTS, key=len, reverse=True))))
# Pairs that are more often a letter and its punctuation: qu'il, I'm, "sie: es" and "lac, dans".
_DOUBTFUL = re.compile(r"(?<=[qQ])u'|\bI'|.:(?=\s)|.,(?![A-Za-z])")
_BRACKETED = re.compile(r"〔([^〔〕]{1,2000}+)〕")

_REPEAT_MARK = re.compile("／([″゛°゜]?)＼")
_REPEAT_MARKS = {"": "〳〵", "″": "〴〵", "゛": "〴〵", "°": "〳\u309a〵", "゜": "〳\u309a〵"}


@lru_cache(maxsize=4096)
def described(description: str) -> str:
    """The character of a note such as `「目＋爭」、第3水準1-88-85`, or `MISSING`."""
    # A code in quotation marks belongs to another character, with which this one is compared.
    own = _QUOTED.sub("「」", re.sub("［[^［］]*］", "", description))
    if code := _UNICODE.search(own):
        character = chr(int(code[1], 16))
        return MISSING if unicodedata.category(character) in ("Cc", "Cs", "Co") else character
    if code := _PLANE_ROW_CELL.search(own):
        plane, row, cell = map(int, code.groups())
        if 1 <= row <= 94 and 1 <= cell <= 94:
            euc = b"\x8f" * (plane == 2) + bytes([0xA0 + row, 0xA0 + cell])
            character = euc.decode("euc_jisx0213" if plane == 2 else "euc_jis_2004", "replace")
            return MISSING if "\ufffd" in character else character.translate(_WIDE)
    if kana := _KANA_FORM.match(description):
        voicing = "\u309a" if "半濁点" in kana[1] else "\u3099" * ("濁点" in kana[1])
        return unicodedata.normalize("NFC", kana[2] + voicing)
    if number := _ROMAN.match(description):
        return "X" * int(number[1] or 0) + _ROMAN_UNITS[int(number[2])] or MISSING
    return "!!!" if description.startswith("感嘆符三つ") else _looked_up(description)


def _looked_up(description: str) -> str:
    """The character in the `aozora` package's dictionary of descriptions, if it is plausible.

    A character of Shift_JIS would have been typed, not described. The dictionary's entries for
    those are mostly wrong, such as 灯 for 火＋發.
    """
    import aozora

    found = re.sub("<[^>]*>", "", aozora.parse_to_html(f"※［＃{description}］")).strip()
    is_rare = len(found) == 1 and not found.encode("cp932", "ignore")
    return found if is_rare and unicodedata.category(found)[0] != "C" else MISSING


def with_accents(text: str, *, announced: bool) -> str:
    """`〔cafe'〕` as `café`. Brackets with no accent in them are the author's, and stay.

    A doubtful pair is an accent only where the file has `announced` this notation and the
    brackets have no other reason to be there.
    """

    def composed(bracketed: re.Match[str]) -> str:
        words = bracketed[1]
        found = {match.start() for match in _ACCENT.finditer(words)}
        sure = {start for start in found if not _DOUBTFUL.match(words, start)}
        if not (accents := sure or (found if announced else None)):
            return bracketed[0]
        return _ACCENT.sub(lambda m: _ACCENTS[m[0]] if m.start() in accents else m[0], words)

    return _BRACKETED.sub(composed, text)


def with_repeat_marks(text: str) -> str:
    """The stand-ins for the marks that repeat two characters, as the marks themselves."""
    return _REPEAT_MARK.sub(lambda mark: _REPEAT_MARKS[mark[1]], text)
