"""Telling which language a text is in."""

import re
from functools import cache
from typing import Any

UNKNOWN = "und"

KANA = "ぁ-ゖゝゞァ-ヺヽヾｦ-ﾝ"
HAN = "々〆\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U000323af"
CJK = re.compile(f"[{KANA}{HAN}]")
"""A letter of Japanese or Chinese, which put no spaces between words."""

_KANA = re.compile(f"[{KANA}]+")
_SAMPLE = 400


def detect_language(text: str) -> str:
    """A BCP 47 tag, or "und" if the text is too short to tell."""
    if len(text) > 3 * _SAMPLE:
        # Not the ends: a title page or a licence is often in another language.
        starts = (len(text) * quarter // 4 - _SAMPLE // 2 for quarter in (1, 2, 3))
        text = " ".join(text[start : start + _SAMPLE] for start in starts)
    # Only Japanese has kana. The share is low because lyrics mix in whole lines of English.
    kana = len("".join(_KANA.findall(text)))
    if kana > len(text) / 12:
        return "ja"
    letters = sum(map(str.isalpha, text))
    if not letters:
        return UNKNOWN
    if kana >= letters / 12:
        return "ja"
    if len(han := CJK.findall(text)) > letters / 2:
        # A line or two of Chinese has a character, or a comma, that Japanese does not use.
        is_japanese = "，" not in text and b"?" not in "".join(han).encode("cp932", "replace")
        return "ja" if is_japanese else "zh"
    language, probability = _identifier().classify(text)
    return str(language) if probability >= 0.5 and language != "zxx" else UNKNOWN


@cache
def _identifier() -> Any:
    from py3langid.langid import MODEL_FILE, LanguageIdentifier

    return LanguageIdentifier.from_model_file(MODEL_FILE, norm_probs=True)


def language_tag(name: str) -> str | None:
    """The BCP 47 form of a tag as people type it (`JA_jp`, `jpn`), or None if it is no tag."""
    import langcodes

    return langcodes.standardize_tag(name) if langcodes.tag_is_valid(name) else None


def primary(tag: str) -> str:
    """The language of a tag, without its script or region."""
    return tag.partition("-")[0].lower()
