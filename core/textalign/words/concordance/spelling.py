"""Finding a word or phrase in any spelling."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import chain, islice

import numpy as np

from textalign.arrays import Int32s, Ints, Mask, UInt8s
from textalign.text.kana import spell_out_repeats, to_hiragana
from textalign.text.language import CJK, primary
from textalign.text.normalise import fold, fold_name
from textalign.text.origins import original_spans
from textalign.words.concordance.hits import MOST_HITS, Hits, hits_in_joined, require_few
from textalign.words.texts import TaggedText

SPACED_LETTER = re.compile("[0-9a-zß-öø-ʯ\u0370-\u058f\u1e00-\u1fff]")
"""A folded letter or digit of a script in which spaces mark off every word."""
PHRASE_LENGTH = 5
"""Japanese or Chinese of this many characters is also found across spaces and line breaks."""

_LONGEST_WORD = 40
_LONG_REPEAT_MARK = r"[/〳〴]′*[\\〵]|[〱〲]"
_DROPPED = "\ufe00"
"""A variation selector, which folding drops."""


@dataclass(frozen=True)
class FoldedTexts:
    """Texts joined by NUL and folded, with the way back to the originals."""

    encoded: UInt8s
    changes: Ints
    """The folded characters at which `shifts` changes. The first is 0."""
    shifts: Int32s
    """What to add to a folded character's place to get its original's start and end."""
    chinese: Mask
    """For each text, whether simplified and traditional characters were folded together too."""

    @cached_property
    def text(self) -> str:
        return str(self.encoded.data, "utf-8", "surrogatepass")

    def original(self, places: Ints, edge: int) -> Ints:
        """The start (`edge` 0) or end (1) of the characters that these were folded from."""
        shifts: Int32s = self.shifts[np.searchsorted(self.changes, places, "right") - 1, edge]
        return places + shifts


def fold_texts(texts: Sequence[TaggedText]) -> FoldedTexts:
    chinese = np.array([primary(language) == "zh" for _, language in texts], bool)
    folded = "\0".join(
        fold_name(text) if is_chinese else fold(text)
        for (text, _), is_chinese in zip(texts, chinese, strict=True)
    )
    places = np.arange(len(folded), dtype=np.int32)[:, None]
    each = places + np.array([0, 1], np.int32)
    shifts = original_spans("\0".join(text for text, _ in texts), fold, len(folded), each) - places
    changes = np.flatnonzero(np.diff(shifts, axis=0, prepend=shifts[:1] - 1).any(axis=1))
    encoded = np.frombuffer(folded.encode("utf-8", "surrogatepass"), np.uint8)
    return FoldedTexts(encoded, changes, shifts[changes], chinese)


def find_text(query: str, texts: Sequence[str], folded: FoldedTexts) -> Hits:
    """The occurrences in order. As in grep, one does not begin inside another."""
    spelt = spell_out_repeats(to_hiragana(query), _DROPPED)
    hits = _find(fold(spelt), texts, folded)
    if not folded.chinese.any() or fold_name(spelt) == fold(spelt):
        return hits
    others = _find(fold_name(spelt), texts, folded)
    tables = [np.column_stack([h.homes, h.starts, h.ends]) for h in (hits, others)]
    kept = [tables[0][~folded.chinese[hits.homes]], tables[1][folded.chinese[others.homes]]]
    return Hits(texts, *np.unique(np.concatenate(kept), axis=0).T)


def _find(query: str, texts: Sequence[str], folded: FoldedTexts) -> Hits:
    matches = islice(re.finditer(_pattern(query), folded.text), MOST_HITS + 1)
    spans = np.fromiter(chain.from_iterable(map(re.Match.span, matches)), np.int64).reshape(-1, 2)
    require_few(len(spans))
    starts, ends = folded.original(spans[:, 0], 0), folded.original(spans[:, 1] - 1, 1)
    # One character can fold to several that each match, as … does to three full stops.
    distinct = np.diff(starts, prepend=-1) > 0
    return hits_in_joined(texts, np.column_stack([starts, ends])[distinct])


def _pattern(query: str) -> str:
    """A regular expression for a folded query. A spaced word is whole, unless it has a `*`."""
    letter = SPACED_LETTER.pattern
    query = " ".join(query.split())
    if not query:
        return "(?!)"
    pieces = list(_pieces(query))
    if SPACED_LETTER.match(query):
        # The test comes after the first letter, so that the search can still skip to that letter.
        pieces[0] += f"(?<!{letter}.)"
    if SPACED_LETTER.match(query[-1]):
        pieces.append(f"(?!{letter})")
    return "".join(pieces)


def _pieces(query: str) -> Iterator[str]:
    letter = SPACED_LETTER.pattern
    is_phrase = len(CJK.findall(query)) >= PHRASE_LENGTH
    at = 0
    while at < len(query):
        before, character, after = query[at - 1 : at], query[at], query[at + 1 : at + 2]
        if is_phrase and character != " " and CJK.match(before):
            yield r"\s*+"
        length = _repeated_length(query, at)
        if character == " ":
            yield r"\s*+" if CJK.match(before) or CJK.match(after) else r"\s++"
        # A star counts only where it leaves the search no choices to go back over.
        elif character == "*" and not before and SPACED_LETTER.match(after):
            yield f"(?<!{letter}){letter}{{0,{_LONGEST_WORD}}}"
        elif character == "*" and SPACED_LETTER.match(before) and not SPACED_LETTER.match(after):
            yield f"{letter}*+"
        elif length:
            words = (r"\s*+" * is_phrase).join(map(re.escape, query[at : at + length]))
            yield f"(?:{words}|{_LONG_REPEAT_MARK})"
        elif CJK.match(before) and _repeats(before, character):
            yield f"[{character}ヽヾ々]"
        elif character == "々" and CJK.match(before):
            yield f"[々{before}]"
        else:
            yield re.escape(character)
        at += length or 1


def _repeats(first: str, second: str) -> bool:
    """Whether a repeat mark after the first character could stand for the second."""
    voiced = fold(spell_out_repeats(to_hiragana(first) + "ゞ", _DROPPED))[-1]
    return second in (first, voiced)


def _repeated_length(query: str, at: int) -> int:
    """The length of the characters from `at` that repeat those before, as ／＼ does; or 0."""
    for length in range(2, min(at, 4) + 1):
        first, second = query[at - length : at], query[at : at + length]
        if all(map(CJK.match, first)) and first[1:] == second[1:] and _repeats(first[0], second[0]):
            return length
    return 0
