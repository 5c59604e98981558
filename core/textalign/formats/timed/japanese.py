"""Where a sentence ends in Japanese subtitles, which mostly have no full stops."""

import re
from enum import Enum, auto
from functools import lru_cache

_TAIL = 8
"""Enough characters for the dictionary to tell the last word."""
_CARRIES_ON = re.compile(
    r"と(?:言|い[うっいわ]|思|聞|考|は限|して)|って|を|の[はがをにで]|ん(?:だ|です|じゃ)"
    r"|こと[がはをにもだで]|はず[だでが]|わけ[じでがだ]|ため[にのだ]|よう[にな]|なんて[言思]"
)
_OPENS = re.compile(
    r"でも|だから|だけど|しかし|そして|それ[でにと]|じゃあ|では|さあ|ねえ|はい|いや"
)
_CONNECTIVES = {"て", "で", "から", "けど", "けれど", "し", "のに", "って"}
_SHORT_REPLY = 7


class Ending(Enum):
    FINAL = auto()
    """It can only end a sentence: です, よ, an imperative, a greeting."""
    EITHER = auto()
    """A noun or a plain verb, which can end a sentence or lead to the next words."""
    OPEN = auto()
    """It calls for more: が, を, ば, a conjunction."""


def goes_on(before: str, after: str, *, in_one_cue: bool) -> bool:
    """Whether `after` continues the sentence of `before`, which ends in a letter."""
    if _CARRIES_ON.match(after):
        return True
    ending = _ending(before[-_TAIL:])
    if ending is Ending.FINAL or _OPENS.match(after):
        return False
    return in_one_cue or ending is Ending.OPEN


@lru_cache(maxsize=4096)
def _ending(tail: str) -> Ending:
    from textalign.text.tokens import tokenise

    # The full stop would make the dictionary favour final forms, so none is added.
    words = [word for _, _, word in tokenise(tail, "ja")]
    if not words:
        return Ending.EITHER
    last = words[-1]
    part, kind, _, _, conjugation, form = (last.features.split(",", 6) + [""] * 6)[:6]
    if part == "助詞":
        if kind == "終助詞" and last.surface != "の":
            return Ending.FINAL
        if last.surface in _CONNECTIVES and len(tail) <= _SHORT_REPLY:
            return Ending.EITHER  # 待って, 行かないで
        if last.surface == "の":
            follows_verb = words[1:] and words[-2].features.startswith(("動詞", "助動詞", "形容詞"))
            return Ending.FINAL if follows_verb else Ending.OPEN
        return Ending.EITHER if kind == "副助詞" else Ending.OPEN
    if part == "感動詞" or form.startswith(("命令形", "意志推量形")):
        return Ending.FINAL
    is_polite = any(word.lemma in ("です", "ます") for word in words[-2:])
    if part == "助動詞" and form.startswith("終止形") and (is_polite or conjugation == "助動詞-ダ"):
        return Ending.FINAL
    if part in ("接続詞", "連体詞") or form.startswith("仮定形"):
        return Ending.OPEN
    if part in ("助動詞", "形容詞") and (form.startswith("連用形") or last.surface == "な"):
        return Ending.OPEN
    return Ending.EITHER
