"""One spelling for the several ways in which a Japanese word can be written in kana."""

import re

_ONE_KANA = str.maketrans(
    "ゐゑをぢづぁぃぅぇぉっゃゅょゎゕゖ", "いえおじずあいうえおつやゆよわかけ"
)
_HIRAGANA = {code: code - 0x60 for code in (*range(0x30A1, 0x30F7), 0x30FD, 0x30FE)}
_KATAKANA = {hiragana: katakana for katakana, hiragana in _HIRAGANA.items()}
_OLD_KATAKANA = str.maketrans("ヰヱヂヅッャュョ", "イエジズツヤユヨ")
_VOICED = str.maketrans(
    "かきくけこさしすせそたちつてとはひふへほ", "がぎぐげござじずぜぞだぢづでどばびぶべぼ"
)
_H_ROW = str.maketrans("はひふへほ", "わいうえお")
_A_TO_O = str.maketrans("あかがさざただなばぱまやらわ", "おこごそぞとどのぼぽもよろお")
_E_TO_I = str.maketrans("えけげせぜてでねべぺめれ", "いきぎしじちじにびぴみり")

_LENGTHENED = {
    kana: vowel
    for vowel, row in (
        ("あ", "あかがさざただなはばぱまやゃらわ"),
        ("い", "いきぎしじちにひびぴみりえけげせぜてでねへべぺめれ"),
        ("う", "うくぐすずつぬふぶぷむゆゅるおこごそぞとどのほぼぽもよょろ"),
    )
    for kana in row
}

_LONG_VOWEL = re.compile(f"([{''.join(_LENGTHENED)}])ー")
_REPEAT = re.compile(r"(\w)([ゝゞ々])")
# Aozora Bunko writes the two-character repeat marks 〳〵 and 〴〵 with slashes; NFKC narrows them.
_REPEAT_TWO = re.compile(r"(\w)(\w)(?:[/／〳][\\＼〵]|〱|([/／](?:″|′′)[\\＼]|〴〵|〲))")
_SHORT_REPEAT = re.compile("([ぁ-ゖ])([ゝゞ])")
_LONG_REPEAT = re.compile("([ぁ-ゖ])([ぁ-ゖ])(?:／＼|〳〵|(／″＼|〴〵))")
_LONG_O = re.compile(r"[あかがさざただなばぱまやらわ](?=う)")
_LONG_YO = re.compile(r"[えけげせぜてでねべぺめれ](?=う)")
_LONG_YU = re.compile(r"(?<=[きぎしじちにびぴみり])う")


def to_hiragana(text: str) -> str:
    return text.translate(_HIRAGANA)


def without_long_marks(hiragana: str) -> str:
    """Long vowels as native words spell them: きょう for きょー."""
    return _LONG_VOWEL.sub(lambda m: m[1] + _LENGTHENED[m[1]], hiragana)


def plain_katakana(text: str) -> str:
    """Katakana for all kana, without the differences that old spelling makes in single letters."""
    return text.translate(_KATAKANA).translate(_OLD_KATAKANA)


def spell_out_repeats(text: str, filler: str) -> str:
    """Hiragana in place of their repeat marks: こころ for こゝろ, いろいろ for いろ／＼.

    The text keeps its length: a mark that is longer than its two kana leaves `filler` behind.
    """

    def two(found: re.Match[str]) -> str:
        first, second, voiced = found.groups()
        return f"{first}{second}{_voiced(first, bool(voiced))}{second}".ljust(len(found[0]), filler)

    if any(mark in text for mark in "＼〵"):
        text = _LONG_REPEAT.sub(two, text)
    if any(mark in text for mark in "ゝゞ"):
        text = _SHORT_REPEAT.sub(lambda m: m[1] + _voiced(m[1], m[2] == "ゞ"), text)
    return text


def fold_kana(text: str) -> str:
    """A form in which old and new kana spellings, and katakana and hiragana, are equal.

    てふてふ and チョウチョウ fold alike, and so do ゐる and いる, or こゝろ and こころ. The result
    is a key for comparing, not a spelling to show: no dictionary says where a word begins, so the
    sound changes apply everywhere, to both spellings alike. Expects composed (NFC or NFKC) text.
    """
    text = to_hiragana(text)
    text = _REPEAT_TWO.sub(lambda m: m[1] + m[2] + _voiced(m[1], bool(m[3])) + m[2], text)
    text = _REPEAT.sub(lambda m: m[1] + _voiced(m[1], m[2] == "ゞ"), text)
    text = text.translate(_ONE_KANA).translate(_H_ROW).replace("くわ", "か").replace("ぐわ", "が")
    text = _LONG_O.sub(lambda m: m[0].translate(_A_TO_O), text)
    text = _LONG_YO.sub(lambda m: m[0].translate(_E_TO_I) + "よ", text)
    return _LONG_YU.sub("ゆう", text)


def _voiced(kana: str, voiced: bool) -> str:
    return kana.translate(_VOICED) if voiced else kana
