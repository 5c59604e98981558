"""One spelling for the several ways in which a Japanese word can be written in kana."""

import re

_ONE_KANA = str.maketrans(
    "ゐゑをぢづぁぃぅぇぉっゃゅょゎゕゖ", "いえおじずあいうえおつやゆよわかけ"
)
_HIRAGANA = {code: code - 0x60 for code in (*range(0x30A1, 0x30F7), 0x30FD, 0x30FE)}
_VOICED = str.maketrans(
    "かきくけこさしすせそたちつてとはひふへほ", "がぎぐげござじずぜぞだぢづでどばびぶべぼ"
)
_H_ROW = str.maketrans("はひふへほ", "わいうえお")
_A_TO_O = str.maketrans("あかがさざただなばぱまやらわ", "おこごそぞとどのぼぽもよろお")
_E_TO_I = str.maketrans("えけげせぜてでねべぺめれ", "いきぎしじちじにびぴみり")

_REPEAT = re.compile(r"(\w)([ゝゞ々])")
# Aozora Bunko writes the two-character repeat marks 〳〵 and 〴〵 with slashes; NFKC narrows them.
_REPEAT_TWO = re.compile(r"(\w)(\w)(?:[/／〳][\\＼〵]|〱|([/／](?:″|′′)[\\＼]|〴〵|〲))")
_LONG_O = re.compile(r"[あかがさざただなばぱまやらわ](?=う)")
_LONG_YO = re.compile(r"[えけげせぜてでねべぺめれ](?=う)")
_LONG_YU = re.compile(r"(?<=[きぎしじちにびぴみり])う")


def fold_kana(text: str) -> str:
    """A form in which old and new kana spellings, and katakana and hiragana, are equal.

    てふてふ and チョウチョウ fold alike, and so do ゐる and いる, or こゝろ and こころ. The result
    is a key for comparing, not a spelling to show: no dictionary says where a word begins, so the
    sound changes apply everywhere, to both spellings alike. Expects composed (NFC or NFKC) text.
    """
    text = text.translate(_HIRAGANA)
    text = _REPEAT_TWO.sub(lambda m: m[1] + m[2] + _voiced(m[1], bool(m[3])) + m[2], text)
    text = _REPEAT.sub(lambda m: m[1] + _voiced(m[1], m[2] == "ゞ"), text)
    text = text.translate(_ONE_KANA).translate(_H_ROW).replace("くわ", "か").replace("ぐわ", "が")
    text = _LONG_O.sub(lambda m: m[0].translate(_A_TO_O), text)
    text = _LONG_YO.sub(lambda m: m[0].translate(_E_TO_I) + "よ", text)
    return _LONG_YU.sub("ゆう", text)


def _voiced(kana: str, voiced: bool) -> str:
    return kana.translate(_VOICED) if voiced else kana
