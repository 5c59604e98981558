"""Fit the weights of a passage's evidence, and how often chance reaches a score.

    PYTHONPATH=benchmarks python scripts/fit_passages.py DATA_FOLDER AOZORA_CARDS_FOLDER

It writes them to `words/scoring/fitted.json`, and prints cross-validated figures. It learns from
the quotations in the Gospels and Acts, from planted sets that it makes, and from unrelated books.
It never reads the Epistles, and reads `planted/` only for its figure.
"""

import json
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit
from threadpoolctl import threadpool_limits

from passage_sets import (
    PAIRS,
    TextSet,
    borrowed_lines,
    given_planted,
    made_planted,
    quotations,
    reference_sentences,
    searches,
    unrelated,
)
from textalign.arrays import Doubles, Ints, Mask
from textalign.progress import Progress
from textalign.words.options import ScanOptions
from textalign.words.pairwise.aligner import span_of
from textalign.words.pairwise.passages import Passages
from textalign.words.pairwise.scores import (
    COLUMNS,
    Weights,
    columns_of,
    outdone,
    scan_scores,
    weigh,
)
from textalign.words.scan.ranking import in_copies
from textalign.words.scoring.fitted import FILE, FITTED

BIBLES = ("bungo", "bungo"), ("web", "web"), ("raguet", "bungo"), ("asv", "web")
QUOTING = "Matt", "Mark", "Luke", "John", "Acts"
PARTS = {
    "quotation": "+local -spare +words +rarest -grammar -stock -company -ragged +opens_quote"
    " +closes_quote +fills_quote +sentence_sounds +sentence_rare_paired -sentence_rare_unpaired",
    "rewording": "+local -spare +words +rarest -stock -company -topical -line_breaks -ragged"
    " -line_displaced +line_sounds +line_reordered +line_synonyms -line_length +line_shorter"
    " +line_usual_paired -line_usual_unpaired +line_rare_paired -line_rare_unpaired -outdone"
    " ±constant",
}
"""The columns of each sum, with the sign that each weight must have."""
BOUNDS = {"+": (0, None), "-": (None, 0), "±": (None, None)}
LISTED = 0.7
"""The list of quotations leaves out real borrowings: it is taken to hold this share at most."""
FOUND_WEIGHT, QUOTATION_WEIGHT, UNRELATED_WEIGHT, PENALTY = 10, 1.5, 3, 3
TAIL_RANKS = np.array([3, 5, 10, 20, 50, 100, 200])
SEARCHES = 60
SEARCH_RANKS = np.array([10, 20, 60, 200, 600])
"""Among the matches of all those searches together."""


class Candidates(NamedTuple):
    """The passages that a scan of one set has to rank."""

    passages: Passages
    in_copies: Mask
    hits: list[list[int]]
    books: list[str]
    """The book or work of each passage's A, if it is known."""
    cells: float

    @classmethod
    def of(cls, texts: TextSet) -> "Candidates":
        scan = texts.scan(ScanOptions(search="all"))
        found = scan.aligner.passages(scan.search.run(None, lambda _: None).windows, Progress())
        tokens = list(scan.aligner.texts)
        hits = [
            texts.judge(a, b, span_of(tokens[a], *box[:2]), span_of(tokens[b], *box[2:]))
            for (a, b), box in zip(found.pairs.tolist(), found.boxes.tolist(), strict=True)
        ]
        books = [texts.books[a] if texts.books else "" for a in found.pairs[:, 0]]
        return cls(found, in_copies(scan.aligner, found), hits, books, scan.cells)

    def found(self, weights: Weights, book: str | None = None, top: int = 300) -> set[int]:
        """The known passages among the best, in one book or in all."""
        best = np.argsort(-scan_scores(self.passages, self.in_copies, weights))[:top]
        return {hit for k in best if book in (None, self.books[k]) for hit in self.hits[k]}


def fit(sets: Sequence[Candidates], left_out: str | None = None) -> Weights:
    """Being outdone depends on the weights, so they are fitted without it and then with it."""
    weights = _regress(sets, [columns_of(s.passages) for s in sets], left_out)
    tables = [
        columns_of(p, outdone(p, weigh(columns_of(p), weights), in_copies))
        for p, in_copies, *_ in sets
    ]
    return _regress(sets, tables, left_out)


def _regress(sets: Sequence[Candidates], tables: list[Doubles], left_out: str | None) -> Weights:
    """Logistic regression of `scores.weigh`, with a further constant for each set.

    A set with nothing to find takes the first set's, or its own would explain all its passages.
    """
    books = np.concatenate([s.books for s in sets])
    used = books != (left_out or "no book")
    table, is_quotation = np.concatenate(tables)[used], np.isin(books, QUOTING)[used]
    is_hit = np.array([bool(hits) for s in sets for hits in s.hits])[used]
    sizes = [len(s.hits) for s in sets]
    has_hits = np.repeat([any(s.hits) for s in sets], sizes)[used]
    groups = np.arange(len(sets)).repeat(sizes)[used] * has_hits
    counts = np.where(is_hit, FOUND_WEIGHT, 1) * np.where(is_quotation, QUOTATION_WEIGHT, 1)
    counts *= np.where(has_hits, 1, UNRELATED_WEIGHT)
    ceilings = np.where(is_quotation, LISTED, 0.98)

    names = [name for part in PARTS.values() for name in part.split()]
    table, split = table[:, [COLUMNS.index(n[1:]) for n in names]], len(PARTS["quotation"].split())
    centre, spread = np.median(table, axis=0), table.std(axis=0).clip(max=8)
    centre[spread == 0], spread[spread == 0] = 0, 1
    first, second = map(np.ascontiguousarray, np.hsplit((table - centre) / spread, [split]))

    def loss(values: Doubles) -> tuple[float, Doubles]:
        weights, constants = np.split(values, [len(names)])
        quotation, rewording = first @ weights[:split], second @ weights[split:]
        real = expit(np.logaddexp(quotation, rewording) + constants[groups])
        listed = ceilings * real + 1e-7
        slopes = counts * np.where(is_hit, -1 / listed, 1 / (1 - listed)) * listed * (1 - real)
        reworded = slopes * expit(rewording - quotation)
        gradient = np.append((slopes - reworded) @ first, reworded @ second) + 2 * PENALTY * weights
        total = -counts @ np.log(np.where(is_hit, listed, 1 - listed)) + PENALTY * weights @ weights
        return total, np.append(gradient, np.bincount(groups, slopes, len(sets)))

    start = np.append([name == "+local" for name in names], np.full(len(sets), -5.0))
    bounds = [BOUNDS[name[0]] for name in names] + [BOUNDS["±"]] * len(sets)
    with threadpool_limits(1):
        weights = minimize(loss, start, jac=True, bounds=bounds).x[: len(names)] / spread
    weights[-1] += weights[:split] @ centre[:split] - weights[split:] @ centre[split:]
    fitted = [(name[1:], round(float(w), 3)) for name, w in zip(names, weights, strict=True)]
    return {"quotation": dict(fitted[:split]), "rewording": dict(fitted[split:])}


def fit_tail(
    sets: Sequence[Candidates], scores: Sequence[Doubles], ranks: Ints = TAIL_RANKS
) -> dict[str, float]:
    """One slope of log rank against score, and the mean of the sets' offsets."""
    tops = np.array([np.sort(found)[-ranks] for found in scores])
    rates = np.log(ranks / np.array([[s.cells] for s in sets]))
    slope = -1 / np.polyfit(np.log(ranks), tops.mean(axis=0), 1)[0]
    return {"offset": round((rates + slope * tops).mean(), 2), "slope": round(slope, 3)}


def main(data: Path, aozora: Path) -> None:
    quoted = [Candidates.of(quotations(data, *bibles)) for bibles in BIBLES]
    works = reference_sentences(data)
    planted = [Candidates.of(made_planted(data, works, k, as_verse=k >= 8)) for k in range(12)]
    planted += [Candidates.of(borrowed_lines(data, seed)) for seed in range(20, 23)]
    apart = list(unrelated(data, aozora))
    books = [Candidates.of(texts) for texts in apart]
    searched = [Candidates.of(searches(texts, SEARCHES)) for texts in apart[:-1]]
    sets = planted + quoted + books
    weights = fit(sets)
    # Whole essays have long, thin chains of high local score, which seeds do not lead to.
    chance = {
        "score": fit_tail(books, [scan_scores(s.passages, s.in_copies, weights) for s in books]),
        "local": fit_tail(books[:-1], [s.passages.local for s in books[:-1]]),
        "search": fit_tail(searched, [s.passages.local for s in searched], SEARCH_RANKS),
    }
    fitted = FITTED | {"evidence": weights, "chance": chance}
    FILE.write_text(json.dumps(fitted, indent=2) + "\n", encoding="utf-8")

    folds = {book: fit(sets, book) for book in (*QUOTING, *works)}
    print("| Set | In the best 300 | With each book or work left out |\n|---|--:|--:|")
    for bibles, s in zip(BIBLES, quoted, strict=True):
        held_out = sum(len(s.found(fold, book)) for book, fold in folds.items() if book in QUOTING)
        print(f"| {' against '.join(bibles)} | {len(s.found(weights))} | {held_out} |")
    given = Candidates.of(given_planted(data))
    held_out = sum(len(given.found(folds[work], work, PAIRS)) for work in works)
    print(f"| planted, in the best {PAIRS} | {len(given.found(weights, top=PAIRS))} | {held_out} |")


if __name__ == "__main__":
    main(*map(Path, sys.argv[1:]))
