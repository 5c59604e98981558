"""Texts that lie in several volumes, read whole or in excerpts with one numbering of words."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import NamedTuple, TypeVar, overload

import numpy as np

from textalign.arrays import Int32s, Ints
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.index.volume import Volume, word_of
from textalign.words.texts import TokenisedTexts, Tokens

T = TypeVar("T")

HELD_WORDS = 20_000_000
"""So many words are unpacked at once. More are unpacked a text at a time, when it is used."""


class LazyList(Sequence[T]):
    """Makes each item when it is asked for, and keeps the latest few."""

    def __init__(self, make: Callable[[int], T], length: int) -> None:
        self._make, self._places = lru_cache(maxsize=256)(make), range(length)

    def __len__(self) -> int:
        return len(self._places)

    @overload
    def __getitem__(self, place: int) -> T: ...
    @overload
    def __getitem__(self, place: slice) -> Sequence[T]: ...
    def __getitem__(self, place: int | slice) -> T | Sequence[T]:
        if isinstance(place, slice):
            places = self._places[place]
            return LazyList(lambda k: self[places[k]], len(places))
        return self._make(self._places[place])


class Library(NamedTuple):
    """Text k is the words `starts[k]` up to `ends[k]` of `volumes[homes[k]]`."""

    volumes: Sequence[Volume]
    homes: Ints
    starts: Ints
    ends: Ints

    @classmethod
    def of(cls, volumes: Sequence[Volume], names: Iterable[str]) -> "Library":
        """The texts of these names, each of which is in one of the volumes."""
        places = {}
        for home, volume in enumerate(volumes):
            ends = volume.ends.tolist()
            places.update({n: (home, ends[k], ends[k + 1]) for k, n in enumerate(volume.names)})
        table = np.array([places[name] for name in names], np.int64).reshape(-1, 3)
        return cls(volumes, *table.T.copy())

    @property
    def lengths(self) -> Ints:
        return self.ends - self.starts

    def counts(self) -> dict[int, Int32s]:
        """By home, how often each word of that volume occurs in these texts."""
        found = {}
        for home in np.unique(self.homes).tolist():
            volume, here = self.volumes[home], self.homes == home
            if np.array_equal(np.sort(self.ends[here]), volume.ends[1:]):
                found[home] = volume.counts
            else:
                ranges = zip(self.starts[here].tolist(), self.ends[here].tolist(), strict=True)
                words = np.concatenate([volume.words[start:end] for start, end in ranges])
                found[home] = np.bincount(words, minlength=len(volume.counts)).astype(np.int32)
        return found

    def tokenised(self, progress: Progress) -> TokenisedTexts:
        """All the texts, as `tokenise_texts` would give them."""
        every = np.arange(len(self.homes))
        return self.excerpts(every, 0 * every, self.lengths, progress)

    def excerpts(self, texts: Ints, starts: Ints, ends: Ints, progress: Progress) -> TokenisedTexts:
        """Words `starts` up to `ends` of some texts. The vocabulary holds only their words.

        Words are numbered in the order in which they come, so which volume a text lies in changes
        nothing. Spans are those in the whole text.
        """
        homes, firsts = self.homes[texts], self.starts[texts]
        places = np.column_stack([homes, firsts, firsts + starts, firsts + ends]).tolist()
        numbers: dict[bytes, int] = {}
        renumbered = [np.full(len(volume.counts), -1, np.int32) for volume in self.volumes]
        for home, words in self._runs(places, progress):
            unknown = words[renumbered[home][words] < 0]
            new = unknown[np.sort(np.unique(unknown, return_index=True)[1])]
            entries = self.volumes[home].entries(new)
            renumbered[home][new] = [numbers.setdefault(entry, len(numbers)) for entry in entries]

        def tokens(text: int) -> Tokens:
            home, first, start, end = places[text]
            volume = self.volumes[home]
            words = renumbered[home][volume.words[start:end]]
            return Tokens(words, volume.spans(first, start, end), volume.marks[start:end].copy())

        lazy = LazyList(tokens, len(places))
        is_small = (ends - starts).sum() <= HELD_WORDS
        return TokenisedTexts(list(map(word_of, numbers)), list(lazy) if is_small else lazy)

    def _runs(self, places: list[list[int]], progress: Progress) -> Iterable[tuple[int, Int32s]]:
        """The words of the places, with short neighbours in one volume joined to save calls."""
        run: list[Int32s] = []
        size = 0
        for k, (home, _, start, end) in enumerate(places):
            run.append(self.volumes[home].words[start:end])
            size += end - start
            if k + 1 == len(places) or places[k + 1][0] != home or size > 50_000:
                progress.report(tr("Reading words"), k, len(places))
                yield home, np.concatenate(run)
                run, size = [], 0
