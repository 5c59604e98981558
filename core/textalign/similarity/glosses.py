"""Keys that a Japanese word shares with the English words that may translate it."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

import simplemma

from textalign.similarity.dictionary import kanji_glosses, name_glosses, word_glosses
from textalign.text.language import CJK, HAN
from textalign.text.tokens import Word

_ASIDE = re.compile(r"\([^)]*\)")
_ENGLISH_WORD = re.compile(r"[a-z0-9]+(?:'[a-z]+)?")
_KANJI = re.compile(f"[{HAN}]")
_KATAKANA = re.compile("[ァ-ヺー]{2,}")
_STEM_LETTERS = 5

_EMPTY = frozenset(re.findall(r"\S+", "a an the of to be have do will shall would it that as"))
"""English words that no Japanese word stands for reliably."""
_PADDING = _EMPTY | frozenset(
    re.findall(
        r"\S+",
        "one one's oneself someone something thing person in on at for with by from up out into"
        " off or and not no get make become take give go come put etc",
    )
)
"""Words that say nothing of a gloss's meaning, unless they are all of it."""
_PARTICLES = {
    **dict.fromkeys(["ない", "ず", "まい", "じ"], "not"),
    **dict.fromkeys(["けれど", "けれども"], "but"),
    **dict.fromkeys(["だけ", "ばかり", "のみ", "しか"], "only"),
    **{"から": "from", "より": "than", "まで": "until", "さえ": "even", "たい": "want"},
    **{"ば": "if", "ながら": "while", "ごとし": "like"},
}
"""The particles and auxiliaries that English renders by a word. The dictionary explains them."""
_CONSONANTS = str.maketrans("lvfcqzd", "rbpkkst", "aeiouwyhj")


@lru_cache(maxsize=1 << 16)
def stem(english: str) -> str:
    """One key for an English word's inflections and close derivatives. Empty for `the` and `of`."""
    if english.endswith("n't") or english == "cannot":
        return "not"
    lemma = simplemma.lemmatize(english.partition("'")[0] or english, "en").lower()
    if lemma in _EMPTY:
        return ""
    return (lemma.removesuffix("ly") if len(lemma) > _STEM_LETTERS else lemma)[:_STEM_LETTERS]


def english_keys(word: Word) -> list[str]:
    """The word's stem and, if it may be a name, its consonants."""
    key = stem(word.lemma)
    may_be_name = word.surface[:1].isupper() and len(word.lemma) > 2
    return [key, *_name_key(word.lemma)] if key and may_be_name else [key] * bool(key)


def japanese_keys(word: Word) -> list[str]:
    """The stems of the word's glosses, the likeliest first."""
    if word.grammatical:
        return [stem(_PARTICLES[word.lemma])] if word.lemma in _PARTICLES else []
    if not CJK.search(word.surface):
        return english_keys(word)
    glosses = [*word_glosses(word.lemma, word.reading), *word_glosses(word.surface, word.reading)]
    if not _KATAKANA.fullmatch(word.surface):
        return _stems(glosses) if glosses else loose_keys(word)
    return [*_name_key(_romanised(word.surface)), *_stems([*glosses, *name_glosses(word.surface)])]


def loose_keys(word: Word) -> list[str]:
    """The stems of the meanings of the word's kanji, which hold where old spelling hides a word."""
    if word.grammatical:
        return []
    kanji = dict.fromkeys(_KANJI.findall(word.surface) or _KANJI.findall(word.lemma))
    meanings = (gloss for k in kanji for gloss in kanji_glosses(k) if "radical" not in gloss)
    return _stems(meanings)


def compound_keys(first: Word, second: Word) -> list[str]:
    """The stems of the glosses of two words that the dictionary has as one, such as 風車小屋."""
    forms = dict.fromkeys([first.surface + second.surface, first.surface + second.lemma])
    return _stems(gloss for form in forms for gloss in word_glosses(form))


def _stems(glosses: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(key for gloss in glosses for key in _gloss_stems(gloss)))


@lru_cache(maxsize=1 << 16)
def _gloss_stems(gloss: str) -> tuple[str, ...]:
    words = _ENGLISH_WORD.findall(_ASIDE.sub("", gloss).lower().removeprefix("to "))
    if len(words) > 1:
        words = [word for word in words if word not in _PADDING]
    # A longer gloss is an explanation, whose words are not translations.
    return tuple(filter(None, map(stem, words))) if len(words) <= 3 else ()


def _romanised(katakana: str) -> str:
    """Unicode names each kana by its sound, as in KATAKANA LETTER PA. Small ones are left out."""
    names = (unicodedata.name(kana).split() for kana in katakana)
    return "".join(name[2] for name in names if len(name) == 3).lower()


def _name_key(name: str) -> list[str]:
    """The first consonants, in the classes that survive transcription: `ptr` for Patrasche."""
    spelt = re.sub("c(?=[eiy])", "s", name).replace("x", "ks")
    consonants = re.sub(r"(.)\1+", r"\1", spelt.translate(_CONSONANTS))
    return [f" {consonants[:3]}"] if len(consonants) > 1 else []
