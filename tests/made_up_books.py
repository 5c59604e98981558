"""Texts of made-up words for the sentence aligner's tests, and ways to look at its results."""

from itertools import accumulate
from random import Random

from textalign.progress import Progress
from textalign.sentences.crf.aligner import align_sentences


def book(size, seed):
    """Sentences of made-up words, as unevenly frequent as real ones."""
    random = Random(seed)
    spelling = Random(0)
    words = ["".join(spelling.choices("abcdefghiklmnoprstu", k=7)) for _ in range(4000)]
    totals = list(accumulate(1 / rank for rank in range(1, 4001)))
    lines = [
        random.choices(words, cum_weights=totals, k=random.randint(6, 22)) for _ in range(size)
    ]
    return [" ".join(line).capitalize() + "." for line in lines]


def reworded(sentences):
    """With every fourth word changed."""
    return [
        " ".join(word[::-1] if k % 4 == 2 else word for k, word in enumerate(s[:-1].split())) + "."
        for s in sentences
    ]


def align(a, b, **options):
    return align_sentences(a, b, progress=Progress(), **options)


def rows(alignment):
    return [(list(bead.a), list(bead.b)) for bead in alignment.beads]


def check_partition(beads, n, m):
    i = j = 0
    for bead in beads:
        assert (bead.a.start, bead.b.start) == (i, j)
        assert 0 <= bead.confidence <= 1
        i, j = bead.a.stop, bead.b.stop
    assert (i, j) == (n, m)


def pairs(alignment):
    return [(a, b) for a, b in rows(alignment) if a and b]


def moves(alignment):
    return [(list(bead.a), list(bead.b)) for bead in alignment.moves]
