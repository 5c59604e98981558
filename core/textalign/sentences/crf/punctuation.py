"""What the punctuation says about each place between two sentences."""

import re

from textalign.text.language import CJK

_CLOSERS = " 」』”’»\"')]"
_ENDS_QUOTATION = re.compile(r"[」』”’»\"']\W*$")
_CONTINUES = re.compile(r"と[、,言云い申答叫思]|って|[,.、。)]")
_CLAUSE = re.compile(r"[,、;:]|--|[—―]+")
_WORD = re.compile(rf"[^\W\d_]{{2}}|{CJK.pattern}")

ENDINGS = ("no full stop", "colon", "question", "exclamation", "quotation ends")
BEGINNINGS = ("quotation begins", "sentence goes on")
CUTS = (*ENDINGS, *BEGINNINGS)


def ending(sentence: str) -> tuple[bool, ...]:
    """Which of `ENDINGS` hold after the sentence."""
    last = sentence.rstrip(_CLOSERS)[-1:] or "."
    quoted = bool(_ENDS_QUOTATION.search(sentence[-6:]))
    # Japanese needs no full stop before a closing bracket.
    unfinished = (last.isalnum() and not quoted) or last in ",、"
    return unfinished, last in ":;", last == "?", last == "!", quoted


def beginning(sentence: str) -> tuple[bool, ...]:
    """Which of `BEGINNINGS` hold before the sentence."""
    goes_on = sentence[:1].islower() or bool(_CONTINUES.match(sentence))
    return sentence.startswith(tuple("「『“‘«\"'")), goes_on


def count_clauses(sentence: str) -> int:
    return 1 + len(_CLAUSE.findall(sentence[:-2]))


def is_wordless(sentence: str) -> bool:
    """Whether it is only a rule, a page number or a scanner's noise."""
    return not _WORD.search(sentence)
