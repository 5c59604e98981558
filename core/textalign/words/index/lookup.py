"""The places in a library that are most like one short text.

One pass over the packed words finds the query's rarer words, and a rough alignment scores the
words around each. That takes about a nanosecond a word, so no index need be kept.
"""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from textalign.arrays import Doubles, Floats, Int8s, Int16s, Int32s, Ints, Mask
from textalign.compiled import announce, kernel
from textalign.progress import Progress
from textalign.text.tokens import Word
from textalign.threads import cores, in_threads
from textalign.words.index.keys import NO_KEY, SOUND, rarity, word_keys
from textalign.words.index.library import Library

LONGEST_QUERY = 2000
"""In words. A longer text is better searched for as a scan does it."""
ANCHORS, WORDS_AN_ANCHOR = 40_000, 200
"""The rarest of the query's words are looked at, up to so many occurrences or one for so many."""
USUAL_QUERY = 50
"""A query of more words than this costs more at each occurrence, so it gets fewer."""
REACH = 8
"""Words aligned on each side of an occurrence, and the most that an alignment skips."""
SKIP_COST = 0.6
KANJI_SHARE, PARTICLE_WEIGHT = 0.7, 1.2
"""A word that shares only a kanji gets this share of its weight. A particle has a fixed one."""
FURTHER_KEY = np.float32(0.25)
"""For each further key that a word shares, so that 雪 comes before 行き."""
MOST_PLACES = 20_000


class Places(NamedTuple):
    """Words `starts` up to `ends` of some texts, best first."""

    texts: Ints
    starts: Ints
    ends: Ints
    scores: Floats


def likely_places(
    library: Library, word_counts: Mapping[int, Int32s], query: Sequence[Word], progress: Progress
) -> Places:
    """`word_counts` is `library.counts()`, which is worth keeping from one query to the next."""
    keys = word_keys(query)
    distinct = np.unique(keys[keys != NO_KEY])
    # The query's words that have each key, last first, as `_align_around` needs them.
    by_key = [np.flatnonzero((keys == key).any(axis=1))[::-1] for key in distinct]
    owners, owner_ends = np.concatenate(by_key), np.cumsum([0, *map(len, by_key)])

    announce(_align_around, progress)
    homes = list(word_counts)
    links = {home: _links(library.volumes[home].keys, distinct) for home in homes}
    counts = np.zeros(len(distinct))
    for home, (link, _) in links.items():
        counts += np.bincount(link[link >= 0], word_counts[home][link >= 0], len(counts))
    total = int(library.lengths.sum())
    is_kanji = ~np.isin(distinct, keys[:, SOUND])
    weights = rarity(counts, total) * np.where(is_kanji, KANJI_SHARE, 1)
    weights = np.where(distinct < 0, PARTICLE_WEIGHT, weights).astype(np.float32)

    budget = max(ANCHORS, total / WORDS_AN_ANCHOR) / max(1, len(query) / USUAL_QUERY)
    anchors = _rarest(counts, is_kanji, budget)

    def search(home: int) -> Doubles:
        progress.check()
        texts = np.flatnonzero(library.homes == home)
        ranges = np.column_stack([texts, library.starts[texts], library.ends[texts]])
        link, further = links[home]
        per_word = link, anchors[link] & (link >= 0), weights[link] + FURTHER_KEY * further
        most = int(2 * budget * library.lengths[texts].sum() / max(total, 1)) + MOST_PLACES
        words = library.volumes[home].words
        return _align_around(words, ranges, *per_word, owner_ends, owners, len(query), most)

    found = np.concatenate(in_threads(search, homes, cores(), progress))
    if len(found) > MOST_PLACES:
        found = found[found[:, 3] >= np.partition(found[:, 3], -MOST_PLACES)[-MOST_PLACES]]
    found = found[np.lexsort((found[:, 1], found[:, 0], -found[:, 3]))]
    texts, starts, ends = found[:, :3].astype(np.int64).T
    return Places(texts, starts, ends, found[:, 3].astype(np.float32))


def _rarest(counts: Doubles, is_kanji: Mask, budget: float) -> Mask:
    """The keys whose occurrences fit in the budget, and always the rarest sound that occurs."""
    order = np.argsort(counts, kind="stable")
    chosen = np.zeros(len(counts), bool)
    chosen[order[counts[order].cumsum() <= budget]] = True
    chosen[order[((counts > 0) & ~is_kanji)[order]][:1]] = True
    return chosen


@kernel()
def _links(keys: Int32s, wanted: Int32s) -> tuple[Int16s, Int8s]:
    """For each word, its first key's place among `wanted` or -1, and how many more are there."""
    possible = np.zeros(1 << 16, np.bool_)
    for key in wanted:
        possible[key & 0xFFFF] = True
    links = np.full(len(keys), -1, np.int16)
    further = np.zeros(len(keys), np.int8)
    for word in range(len(keys)):
        for column in range(keys.shape[1]):
            if possible[keys[word, column] & 0xFFFF]:
                place = np.searchsorted(wanted, keys[word, column])
                if place < len(wanted) and wanted[place] == keys[word, column]:
                    if links[word] < 0:
                        links[word] = place
                    else:
                        further[word] += 1
    return links, further


@kernel()
def _align_around(
    words: Int32s,
    ranges: Ints,
    links: Int16s,
    is_anchor: Mask,
    weights: Floats,
    owner_ends: Ints,
    owners: Ints,
    query_length: int,
    most: int,
) -> Doubles:
    """Rows of a text, a start, an end and a score: the best alignment in each stretch of anchors.

    Only pairs of words that share a key are visited. For each of the query's words it keeps the
    latest alignment that ends there: its score, and its first and last places in the text. A
    query of nothing but common words is everywhere, so the search stops at `most` rows.
    """
    scores = np.zeros(query_length, np.float32)
    firsts, lasts = np.zeros(query_length, np.int64), np.zeros(query_length, np.int64)
    found = [0.0][:0]
    for text, start, end in ranges:
        done = start
        anchor = _next_anchor(words, is_anchor, start, end)
        while anchor < end and len(found) < 4 * most:
            scores[:] = 0
            best, best_first, best_last = 0.0, 0, 0
            place, stop = max(done, anchor - REACH), anchor + REACH
            while place < end and place <= stop:
                link = links[words[place]]
                if link >= 0:
                    for k in range(owner_ends[link], owner_ends[link + 1]):
                        word, score, first = owners[k], 0.0, place
                        for before in range(max(0, word - REACH), word):
                            skipped = max(word - before, place - lasts[before]) - 1
                            if scores[before] - SKIP_COST * skipped > score:
                                score, first = scores[before] - SKIP_COST * skipped, firsts[before]
                        score += weights[words[place]]
                        if score > scores[word] - SKIP_COST * (place - lasts[word]):
                            scores[word], firsts[word], lasts[word] = score, first, place
                        if score > best:
                            best, best_first, best_last = score, first, place
                            stop = max(stop, place + REACH // 2)
                    if is_anchor[words[place]]:
                        stop = place + REACH
                place += 1
            found.extend([float(text), best_first - start, best_last + 1.0 - start, best])
            done = place
            anchor = _next_anchor(words, is_anchor, place, end)
    return np.array(found).reshape(-1, 4)


@kernel()
def _next_anchor(words: Int32s, is_anchor: Mask, start: int, end: int) -> int:
    for place in range(start, end):
        if is_anchor[np.uint32(words[np.uint64(place)])]:
            return place
    return end
