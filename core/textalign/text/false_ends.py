"""Stops that end no sentence in a language with spaces, beyond those that sentencex knows."""

import re

from textalign.text.language import UNKNOWN


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_BEFORE_NAMES = _words(
    "M MM Mme Mmes Mlle Mlles Mgr Mr Mrs Ms Messrs Dr Dra Pr Prof Profa Rev Hon Capt Col Gen Lt"
    " Lieut Sgt Maj Adm Gov Sen Insp Supt Ste Hr Hrn Fr Frl Sr Sra Srta Sres Dña Sig Sigg Dott"
    " Avv Ing Dhr Mevr dhr mevr sig dott prof dr cf vgl bzw vs viz"
)
_BEFORE_NUMBERS = _words(
    "approx art bd ca ch chap env fig figs nr nos pag pp p pág sec tab vol vols tom t abb kap s"
)
_NUMBER = re.compile(r"\d|[IVXLC]{2,}\b|[IVX]\.")
# These open sentences and are no names, so the letter or number before them ended one.
_OPENING_WORDS = _words(
    "A An The I He She It We They You This That There Then But And"
    " Il Elle Ils Elles Je Nous Vous On Le La Les Un Une Ce Mais Et Puis"
    " Er Sie Es Ich Wir Der Die Das Ein Eine Dann Da Aber Und Doch"
    " El Él Ella Los Las Pero Lo Non Ma Он Она Они Это Но"
)
_BEFORE_GERMAN_ORDINALS = re.compile(
    r"(?i:\b(?:[aiu]m|[bv]o?e?i?m|zu[mr]|[ai]ns|d(?:e[mnrs]|ie|as)"
    r"|(?:[dkms]?ein|ihr|unser|jed|dies)(?:e[mnrs]?)?)|\d\.(?: und| bis| oder|,)) \d{1,3}\.$"
)
_SPEECH_VERBS = (
    "said|says|asked|asks|cried|cries|answered|replied|exclaimed|shouted|called|whispered|murmured"
    "|muttered|demanded|[ei]nquired|screamed|shrieked|yelled|roared|gasped|snapped|sighed|sobbed"
    "|growled|groaned|added|continued|repeated|retorted|protested|pleaded|begged|insisted|wondered"
    "|thought|observed|remarked|ejaculated|interrupted|stammered|hissed|urged|queried|echoed"
)
_NAME = r"(?:(?:Mr|Mrs|Ms|Dr|St|Prof)\. )?(?:[A-ZÀ-Þ][\w'’-]*+ ){1,3}"
# "Anna asked." is a tag, and "Anna asked me to stay." or "Anna said nothing." is a sentence.
_SPEECH_TAG = re.compile(
    rf"(?!(?:He|She|It|We|They|You|The|Then|But|And|Nobody) ){_NAME}(?:\w+ly )?(?:{_SPEECH_VERBS})"
    r"(?: (?:him|her|them|me|us|\w+self))?"
    r"(?:[.,;:]|$| (?:\w+ly|again|aloud|back|out|at|in|with|as|from|when|to \w+self)\b)"
    r"|(?:하고|하며|라고|라며)\s"
)
_LAST_WORD = re.compile(r"(?<![\w'’])(\w+)\.$")
_NEXT_WORD = re.compile(r"\w*")
_DASH_OR_QUOTE = re.compile("[-–—\"'“”‘’„‚«»‹›\\s]*")


def runs_on(before: str, after: str, language: str) -> bool:
    """Whether a sentence that has got as far as `before` goes on into `after`."""
    before, rest = before.strip(), after.lstrip()
    opening = _DASH_OR_QUOTE.match(rest)
    following = rest[opening.end() :] if opening else rest
    stop = before.rstrip("\"'“”‘’«»‹› \xa0")
    if stop.endswith(("?", "!")):
        is_speech = stop != before and following == rest
        return following[:1].islower() or (is_speech and bool(_SPEECH_TAG.match(rest)))
    if stop != before:
        return following[:1].islower()
    if not (last := _LAST_WORD.search(before[-30:])):
        return False
    word, next_word = last[1], "".join(_NEXT_WORD.findall(rest)[:1])
    if after.startswith("-") or (word.isdecimal() and before == last[0] and len(word) < 4):
        return True  # J.-P. Roux, or the number of an item in a list.
    if word.lower() in _BEFORE_NUMBERS and _NUMBER.match(rest):
        return True
    if not next_word or next_word in _OPENING_WORDS:
        return word in ("M", "MM", "Mme", "Mlle") and next_word in ("Le", "La")
    if word.isdecimal():
        return language in ("de", UNKNOWN) and bool(_BEFORE_GERMAN_ORDINALS.search(before[-30:]))
    is_initial = len(word) == 1 and word.isupper() and language not in ("en", UNKNOWN)
    return is_initial or word in _BEFORE_NAMES or (word == "Me" and language == "fr")
