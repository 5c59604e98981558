"""Texts as arrays of word numbers."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from textalign.text.tokens import Word, tokenise

Ints = NDArray[np.int32]


class Text(NamedTuple):
    words: Ints
    spans: Ints
    """Each word's start and end in the original."""


class Vocabulary:
    """Numbers words in the order in which it meets them."""

    def __init__(self) -> None:
        self._numbers: dict[Word, int] = {}

    def add(self, text: str, language: str = "und") -> Text:
        numbers = self._numbers
        flat = [
            value
            for start, end, word in tokenise(text, language)
            for value in (numbers.setdefault(word, len(numbers)), start, end)
        ]
        table = np.array(flat, np.int32).reshape(-1, 3)
        return Text(table[:, 0], table[:, 1:])

    @property
    def words(self) -> list[Word]:
        return list(self._numbers)
