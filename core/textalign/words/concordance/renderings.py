"""Which words of a translation render the hits, judged by the rows in which they occur together.

The measure is Dice's coefficient over the alignment's rows. As in competitive linking, a word is
refused if another word of the hit's row explains it much better: in a Bible 地 often stands
opposite "heaven", but only because "earth" does.
"""

from dataclasses import dataclass

import numpy as np

from textalign.arrays import Doubles, Int32s, Ints, Mask
from textalign.words.concordance.hits import ranges
from textalign.words.concordance.lemmas import WordTable

_LEAST_EVIDENCE = 10.83
"""The log-likelihood ratio that chance exceeds once in a thousand times."""
_LEAST_ROWS = 3
"""In a short text, some word or other stands opposite two of the hits by chance."""
_LEAST_PRECISION = 0.1
"""The share of a word's rows that must hold a hit."""
_RIVAL_SHARE = 0.9
"""The share of its best rival's coefficient that a hit's must reach."""
_NEIGHBOUR_SHARE = 0.6
"""The share of a rendering's coefficient at which the word beside it is part of it."""
_MOST_CANDIDATES, _MOST_RIVAL_ROWS, _MOST_WORDS = 80, 500, 4


@dataclass(frozen=True)
class RowWords:
    """One side of an alignment. Row k has the table's words `starts[k]` up to `ends[k]`."""

    table: WordTable
    starts: Ints
    ends: Ints
    postings: Ints
    """The rows that have each lemma, one lemma after another."""
    edges: Ints
    """Lemma k's rows are `postings[edges[k]:edges[k + 1]]`."""

    @classmethod
    def of(cls, table: WordTable, spans: Ints) -> "RowWords":
        """`spans` are the rows' extents in the table's only text."""
        starts, ends = np.searchsorted(table.spans[:, 0], spans.T)
        rows = np.arange(len(spans)).repeat(ends - starts)
        pairs = _distinct(table.lemmas[ranges(starts, ends)].astype(np.int64) << 32 | rows)
        edges = np.searchsorted(pairs >> 32, np.arange(len(table.lemma_numbers) + 1))
        return cls(table, starts, ends, pairs & 0xFFFFFFFF, edges)

    @property
    def frequencies(self) -> Ints:
        return np.diff(self.edges)

    def words_in(self, rows: Ints) -> tuple[Ints, Ints]:
        """The words of the rows, and for each the place of its row among them."""
        starts, ends = self.starts[rows], self.ends[rows]
        return ranges(starts, ends), np.arange(len(rows)).repeat(ends - starts)

    def rows_with_each_lemma(self, rows: Ints) -> Ints:
        """For each lemma, how many of these distinct rows have it."""
        words, places = self.words_in(rows)
        pairs = _distinct(places << 32 | self.table.lemmas[words])
        return np.bincount(pairs & 0xFFFFFFFF, minlength=len(self.edges) - 1)


def find_renderings(
    source: RowWords, target: RowWords, rows: Ints, spans: Ints, same_language: bool
) -> Ints:
    """For each hit, the first and last word of its rendering in the target's table, or -1 twice.

    `rows` and `spans` place the hits in the source. Within a language, a word renders itself
    whatever the counts.
    """
    found = np.full((len(rows), 2), -1)
    distinct, of_hits = np.unique(rows, return_inverse=True)
    words, places = target.words_in(distinct)
    if not len(words):
        return found
    edges = source.table.spans
    own = np.searchsorted(edges[:, 1], spans[:, 0], "right")
    own_ends = np.maximum(own, np.searchsorted(edges[:, 0], spans[:, 1]))
    is_own = np.zeros(len(edges), bool)
    is_own[ranges(own, own_ends)] = True

    lemmas = target.table.lemmas[words]
    together = target.rows_with_each_lemma(distinct)
    dice = 2 * together / (len(distinct) + target.frequencies)
    weights = np.zeros(len(words))
    for lemma in _candidates(together, target.frequencies, len(distinct), len(source.starts), dice):
        here = np.flatnonzero(lemmas == lemma)
        rivals = _rivals(source, target, lemma, distinct[places[here]], is_own)
        weights[here] = dice[lemma] * (dice[lemma] >= _RIVAL_SHARE * rivals)
    if same_language:
        own_words, of_own = ranges(own, own_ends), of_hits.repeat(own_ends - own)
        is_same = np.isin(places << 32 | lemmas, _same_words(source, target, own_words, of_own))
        weights = np.where(is_same, 1.0, weights)

    # Each hit takes the best word of its row and, of equals, the one in the most similar place.
    likely = _without_companions(weights, places, lemmas)
    low, high = (np.searchsorted(places[likely], of_hits, side) for side in ("left", "right"))
    options, hits = likely[ranges(low, high)], np.arange(len(rows)).repeat(high - low)
    distance = _position(source, rows, own)[hits] - _position(target, rows[hits], words[options])
    order = np.lexsort([abs(distance), -weights[options], hits])
    best = order[np.diff(hits[order], prepend=-1) > 0]
    sentences = places + target.table.begins_line[words].cumsum()
    found[hits[best]] = words[_widened(options[best], weights, sentences, lemmas)]
    return found


def share_renderings(target: RowWords, rows: Ints, found: Ints) -> Ints:
    """Give each hit without a rendering a word of its row that renders another of these hits."""
    table = target.table
    single = found[(found[:, 0] >= 0) & (found[:, 0] == found[:, 1]), 0]
    words, hits = target.words_in(rows)
    fits = np.isin(table.lemmas[words], table.lemmas[single[~table.grammatical[single]]])
    fits &= found[hits, 0] < 0
    given, firsts = np.unique(hits[fits], return_index=True)
    shared = found.copy()
    shared[given] = words[fits][firsts, None]
    return shared


def _same_words(source: RowWords, target: RowWords, words: Ints, places: Ints) -> Ints:
    """The hits' words as `place << 32 | lemma` in the target's numbering.

    Their particles are left out, unless they have nothing else.
    """
    grammatical = source.table.grammatical[words]
    kept = ~grammatical | grammatical.all()
    names, numbers = list(source.table.lemma_numbers), target.table.lemma_numbers
    lemmas, of_words = np.unique(source.table.lemmas[words[kept]], return_inverse=True)
    theirs = np.array([numbers.get(names[lemma], -1) for lemma in lemmas.tolist()], np.int64)
    return np.asarray(places[kept] << 32 | theirs[of_words])


def _without_companions(weights: Doubles, places: Ints, lemmas: Int32s) -> Ints:
    """The words with a weight, except those that mostly stand beside a better one.

    Two renderings of a word take turns. A word that comes with one, as "pull" does with "cart",
    is no rendering in the rows that lack it.
    """
    likely = np.flatnonzero(weights)
    best = np.zeros(places[-1] + 1)
    np.maximum.at(best, places[likely], weights[likely])
    wins = np.bincount(lemmas[likely], weights[likely] == best[places[likely]])
    return likely.compress((2 * wins >= np.bincount(lemmas[likely]))[lemmas[likely]])


def _candidates(together: Ints, frequencies: Ints, hits: int, rows: int, dice: Doubles) -> Ints:
    """The lemmas that stand opposite the hits more often than chance would have it."""
    lemmas = np.flatnonzero(
        (together >= max(2, min(hits, _LEAST_ROWS)))
        & (together * rows > frequencies * hits)
        & (together >= _LEAST_PRECISION * frequencies)
    )
    both, theirs = together[lemmas], frequencies[lemmas]
    cells: list[Ints | int] = [both, hits - both, theirs - both, rows - hits - theirs + both]
    margins: list[Ints | int] = [hits, rows - hits, theirs, rows - theirs]
    evidence = 2 * (sum(map(_x_log_x, cells)) - sum(map(_x_log_x, margins)) + _x_log_x(rows))
    lemmas = lemmas[evidence >= _LEAST_EVIDENCE]
    return lemmas[np.argsort(-dice[lemmas], kind="stable")[:_MOST_CANDIDATES]]


def _x_log_x(counts: Ints | int) -> Doubles:
    return np.asarray(counts * np.log(np.maximum(counts, 1)), np.float64)


def _rivals(source: RowWords, target: RowWords, lemma: int, rows: Ints, is_own: Mask) -> Doubles:
    """For each row, the best coefficient of a target lemma with a source word outside the hits."""
    its_rows = target.postings[target.edges[lemma] : target.edges[lemma + 1]]
    sample = its_rows[:: len(its_rows) // _MOST_RIVAL_ROWS + 1]
    together = source.rows_with_each_lemma(sample) * len(its_rows) / len(sample)
    dice = 2 * together / (len(its_rows) + source.frequencies)
    words, places = source.words_in(rows)
    best = np.zeros(len(rows))
    np.maximum.at(best, places, dice[source.table.lemmas[words]] * ~is_own[words])
    return best


def _position(side: RowWords, rows: Ints, words: Ints) -> Doubles:
    """How far through its row each word is, from 0 to 1."""
    lengths = np.maximum(side.ends[rows] - side.starts[rows], 1)
    return np.asarray((words - side.starts[rows] + 0.5) / lengths)


def _widened(chosen: Ints, weights: Doubles, sentences: Ints, lemmas: Int32s) -> Ints:
    """The first and last of the words around each chosen one that go with the hit as well."""
    edges = np.column_stack([chosen, chosen])
    for side, step in enumerate((-1, 1)):
        for _ in range(_MOST_WORDS - 1):
            beside = (edges[:, side] + step).clip(0, len(weights) - 1)
            joins = (sentences[beside] == sentences[chosen]) & (lemmas[beside] != lemmas[chosen])
            joins &= weights[beside] >= _NEIGHBOUR_SHARE * weights[chosen]
            edges[joins, side] = beside[joins]
    return edges


def _distinct(numbers: Ints) -> Ints:
    """As `np.unique`, which is several times slower for large integers."""
    numbers = np.sort(numbers)
    return numbers.compress(np.diff(numbers, prepend=-1) != 0)
