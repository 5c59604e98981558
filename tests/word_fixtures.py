"""Texts, vectors and scorings for the tests of word alignment."""

import numpy as np

from textalign.model.documents import Draft
from textalign.progress import Progress
from textalign.store.documents import add_documents
from textalign.words import pipeline
from textalign.words.options import ScanOptions
from textalign.words.scan.pairing import Pairing
from textalign.words.scoring.schemes import Scoring
from textalign.words.texts import TaggedText, tokenise_texts

_letters = np.random.default_rng(0).choice(list("abcdefghijklmnoprstuvw"), (1500, 6))
WORDS = sorted({"".join(letters) for letters in _letters})


class FixedScoring(Scoring):
    linear, copy_share = True, 1.0

    def __init__(self, values, gaps):
        self.values, self.gaps = np.asarray(values, np.float32), gaps
        self.scale = int(120 / max(1, abs(self.values).max()))

    def terms(self, words):
        return words

    def table(self, rows, columns, room=None):
        return self.values[np.ix_(rows, columns)]

    def own(self, terms):
        return self.values[terms, terms]


def babble(seed, length):
    """Made-up words with Zipf's frequencies."""
    weights = 1 / np.arange(3, len(WORDS) + 3)
    return " ".join(np.random.default_rng(seed).choice(WORDS, length, p=weights / weights.sum()))


def write_vectors(path, vectors):
    lines = [f"{word} {' '.join(map(str, vector))}" for word, vector in vectors.items()]
    width = len(next(iter(vectors.values())))
    path.write_text("\n".join([f"{len(lines)} {width}", *lines, ""]), encoding="utf-8")
    return path


def babble_vectors(path):
    values = np.random.default_rng(1).normal(0.2, 1, (len(WORDS), 12)).round(2)
    return write_vectors(path, dict(zip(WORDS, values, strict=True)))


def add_texts(corpus, texts, collection="songs", artists=None):
    drafts = [
        Draft(
            title=f"{collection} {number}",
            text=text,
            metadata={"artist": artists[number - 1]} if artists else {},
        )
        for number, text in enumerate(texts, 1)
    ]
    return add_documents(corpus, drafts, collection)


def tokenised(texts, as_written=False):
    return tokenise_texts([TaggedText(text) for text in texts], Progress(), as_written=as_written)


def aligner_of(texts, options=None):
    options = options or ScanOptions()
    return pipeline.prepare(tokenised(texts, options.as_written), options, Progress())


def compare_strings(a, b, options=None):
    return pipeline.compare(aligner_of([a, b], options), 0, 1, Progress())


def scan_strings(texts, options=None):
    """The best pairs of every ranking."""
    options, numbers = options or ScanOptions(), range(len(texts))
    scan = pipeline.Scan(
        tokenised(texts, options.as_written), Pairing(numbers), options, Progress()
    )
    return scan.run(numbers).matches


def find_string(query, texts):
    numbers = range(len(texts))
    return pipeline.find(TaggedText(query), tokenised(texts), numbers, ScanOptions(), Progress())
