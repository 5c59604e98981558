"""The phrases that recur most."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import get_args

import numpy as np

from textalign.arrays import Ints
from textalign.errors import TextAlignError
from textalign.model.concordance import Phrase, PhraseRanking
from textalign.progress import Progress
from textalign.wording import tr
from textalign.words.concordance.hits import Hits, ranges
from textalign.words.concordance.lemmas import WordTable
from textalign.words.concordance.search import require_one_of
from textalign.words.run_hashes import run_hashes

MOST_WORDS = 50


def repeated_phrases(
    texts: Sequence[str],
    table: WordTable,
    words: int,
    top: int,
    ranking: PhraseRanking,
    progress: Progress,
) -> list[tuple[Phrase, Hits]]:
    """Runs of `words` words that recur, each grown for as long as all its occurrences agree.

    A phrase stays within a line or sentence, and does not begin with a particle or auxiliary.
    """
    require_one_of(ranking, get_args(PhraseRanking))
    if not 1 <= words <= MOST_WORDS:
        raise TextAlignError(tr("Give a number from 1 to {n}.", n=MOST_WORDS), option="words")
    progress.report(tr("Counting phrases"))
    found: list[tuple[Phrase, Hits]] = []
    seen: set[tuple[int, int, int]] = set()
    for firsts in _recurring(table, words, ranking):
        progress.check()
        if len(found) >= top:
            break
        firsts, length = _grown(table, firsts, words)
        if (key := (int(firsts[0]), length, len(firsts))) not in seen:
            seen.add(key)
            hits = table.hits(texts, firsts, firsts + length - 1)
            [(usual, _)] = Counter(hits.excerpts()).most_common(1)
            found.append((Phrase(usual, length, len(hits), len(np.unique(hits.homes))), hits))
    return found


def _recurring(table: WordTable, words: int, ranking: PhraseRanking) -> Iterator[Ints]:
    """For each run of words that recurs, best first, where its occurrences begin."""
    count = max(0, len(table.forms) - words + 1)
    lines = table.begins_line.cumsum(dtype=np.int32)
    firsts = np.flatnonzero((lines[:count] == lines[words - 1 :]) & ~table.grammatical[:count])
    hashes = run_hashes(table.forms, words)
    order = np.argsort(hashes[firsts])
    firsts = firsts[order]
    starts = np.flatnonzero(np.diff(hashes[firsts], prepend=~hashes[firsts[:1]]))
    sizes = np.diff(starts, append=len(firsts))
    starts, sizes = starts[sizes > 1], sizes[sizes > 1]
    if not len(starts):
        return
    # Within each group, put the occurrences in the order of the texts.
    groups = np.arange(len(starts)).repeat(sizes)
    firsts = np.sort(groups << 32 | firsts[ranges(starts, starts + sizes)]) & 0xFFFFFFFF
    starts = sizes.cumsum() - sizes
    homes = np.arange(len(table.firsts) - 1).repeat(np.diff(table.firsts))[firsts]
    spread = np.bincount(groups[np.diff(groups << 32 | homes, prepend=-1) != 0])
    keys = (-sizes, -spread) if ranking == "texts" else (-spread, -sizes)
    for group in np.lexsort([firsts[starts], *keys]):
        yield firsts[starts[group] : starts[group] + sizes[group]]


def _grown(table: WordTable, firsts: Ints, length: int) -> tuple[Ints, int]:
    """The first words and the length of the longest phrase that all the occurrences lie in."""
    forms, begins_line = table.forms, table.begins_line
    before = 0
    while not begins_line[firsts - before].any() and np.ptp(forms[firsts - before - 1]) == 0:
        before += 1
    while table.grammatical[firsts[0] - before]:
        before -= 1
    while firsts[-1] + length < len(forms):
        if begins_line[firsts + length].any() or np.ptp(forms[firsts + length]):
            break
        length += 1
    return firsts - before, length + before
