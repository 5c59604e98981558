"""MeCab with UniDic, which cuts Japanese into words."""

import re
import threading
from collections.abc import Iterator
from typing import Any

from textalign.text.kana import to_hiragana, without_long_marks

# MeCab stops at NUL, cannot take a surrogate and fails on a very long text. It gets a line at
# a time, and a long line is cut after a space or a full stop if there is one.
_PLAIN = r"[^\x00-\x1f\ud800-\udfff]"
LONGEST_PIECE = 2001
_PIECE = re.compile(rf"{_PLAIN}{{1,2000}}(?!{_PLAIN})|{_PLAIN}{{1,2000}}[。 ]|{_PLAIN}{{1,2000}}")

# Having MeCab print its nodes is several times quicker than reading them as objects.
_NODES = r'-F "%M\t%H\n" -U "%M\t%H\n" -E ""'
_UNKNOWN_WORDS_AND_COST = r'-F "" -U "%m" -E "\t%pc"'

_WITHOUT_HIRAGANA = re.compile(r"(?<![^\n「」『』])[^\n「」『』ぁ-ゖ]+(?![^\n「」『』])")
_KANA = re.compile("[ぁ-ゖァ-ヺー]")
_KATAKANA = re.compile("[ァ-ヺ]")
_UNKNOWN_KANA_COST = 3000
"""In MeCab's units. Japanese costs about this much a kana, and a foreign name in hiragana more."""

_threads = threading.local()


def nodes(text: str) -> Iterator[tuple[int, list[str]]]:
    """Where each piece of the text starts, and its nodes.

    A node is a word or symbol with the spaces before it, a tab, and UniDic's fields.
    """
    parse = _tagger(_NODES).parse
    for piece in _PIECE.finditer(text):
        if printed := parse(piece[0]):
            yield piece.start(), printed.split("\n")


def with_usual_kana(text: str) -> str:
    """The text with hiragana in those lines and quotations that use katakana in their place.

    MeCab takes a whole line of katakana for one unknown word. Loanwords and names stay as they
    are, because the dictionary finds them likelier in katakana.
    """

    def likelier(found: re.Match[str]) -> str:
        if not _KATAKANA.search(found[0]):
            return found[0]
        hiragana = to_hiragana(found[0])
        return min(dict.fromkeys([found[0], hiragana, without_long_marks(hiragana)]), key=_cost)

    return _WITHOUT_HIRAGANA.sub(likelier, text)


def _cost(text: str) -> int:
    """How unlikely the best reading is. MeCab itself charges little for a long unknown word."""
    total = 0
    for piece in _PIECE.findall(text):
        unknown, _, cost = _tagger(_UNKNOWN_WORDS_AND_COST).parse(piece).rpartition("\t")
        total += int(cost) + _UNKNOWN_KANA_COST * len(_KANA.findall(unknown))
    return total


def _tagger(output: str) -> Any:
    """One a thread. It names its dictionary, so that a full UniDic beside it changes nothing."""
    taggers = vars(_threads)
    if output not in taggers:
        from fugashi import GenericTagger
        from unidic_lite import DICDIR

        taggers[output] = GenericTagger(f'-r "{DICDIR}/mecabrc" -d "{DICDIR}" -O "" {output}')
    return taggers[output]
