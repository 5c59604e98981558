"""Fit the default sentence aligner's weights, and write them into the package.

    python scripts/fit_aligner.py DATA_FOLDER

The folder holds gold/SET/WORK/{a,b,gold}.txt for the sets in `FITTED_SETS`, bible/NAME.tsv, and
translations/WORK/*.txt. The weights for contextual vectors are fitted on the references. They then
label the whole translations, and the other weights learn from those rows too.
"""

import json
import sys
from collections.abc import Collection, Iterator, Sequence
from itertools import product
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit

from aligner_data import (
    FITTED_SETS,
    QUIET,
    Work,
    read_set,
    read_translations,
    read_verses,
    with_omissions,
)
from textalign.arrays import Doubles, Floats, Ints, Mask
from textalign.formats.bitext.beads import Numbers
from textalign.review.reference import comparable
from textalign.sentences.crf import scoring
from textalign.sentences.crf.bitext import Bitext
from textalign.sentences.crf.features import ROUGH
from textalign.sentences.crf.fitting import Example, Lesson, agreeing, fit
from textalign.sentences.crf.habits import measured
from textalign.sentences.crf.lattice import PASSAGE, Edges, likely_rows, viterbi
from textalign.sentences.crf.moves import MOVE, propose
from textalign.sentences.crf.problem import Plan, Problem, pose
from textalign.sentences.crf.scoring import Scorer, Stage, Weights, feature_names, mean_similarities
from textalign.sentences.crf.solving import solve
from textalign.sentences.crf.survey import Survey, survey
from textalign.sentences.crf.units import Languages
from textalign.similarity.models import DEFAULT_MODEL

PENALTIES = (0.3, 60.0)
MADE_UP = 0.3
MODEL_LABELLED = 0.4
"""How much these two kinds of lesson count, beside a reference."""
GUIDE = np.array([-1.3, 0.2, -12, 2, 0, 0.5, -0.4, -0.5, -3.8, 0.4, 0.1, 0.5, -2, -2], np.float32)
"""Weights of `ROUGH` that only choose which edges are worth keeping, and where fitting starts."""
CASES = list(Languages)

Table = dict[Stage, Floats]
"""For each stage, [case of `Languages`, feature]."""


class Prepared(NamedTuple):
    """A work's likely edges, with the features of every stage that its method has."""

    source: str
    edges: Ints
    names: list[str]
    lesson: Lesson

    def only(self, names: Sequence[str]) -> Lesson:
        """With one stage's features."""
        example = self.lesson.example
        features = example.features.take([self.names.index(name) for name in names], axis=1)
        return self.lesson._replace(example=example._replace(features=features))


def excerpt(bitext: Bitext, rows: Sequence[Numbers]) -> tuple[Bitext, list[Numbers]]:
    """The sentences of these rows, in the rows' order, and the rows in their new numbers."""
    a, b = (
        {n: k for k, n in enumerate(dict.fromkeys(n for r in rows for n in r[s]))} for s in (0, 1)
    )
    renumbered = [(tuple(a[n] for n in i), tuple(b[n] for n in j)) for i, j in rows if i or j]
    return bitext.take(np.array([*a]), np.array([*b])), renumbered


def damaged(work: Work, bitext: Bitext) -> Iterator[list[Numbers]]:
    """What the references lack: unrelated texts, missing passages and many missing sentences."""
    rows = work.reference
    # Taught to tell unrelated texts by lengths alone, the aligner gives up on related ones.
    if bitext.encoder or bitext.blindness < 0.9:
        yield [(a, ()) for a, _ in rows[:25]] + [((), b) for _, b in rows[-25:]]
    yield [*rows[10:20], *(((), b) for _, b in rows[20:45]), *rows[45:55]]
    yield [*rows[-55:-45], *((a, ()) for a, _ in rows[-45:-20]), *rows[-20:-10]]
    random = Random(work.name + work.set)
    start = random.randrange(len(rows) - 60)
    yield with_omissions(rows[start : start + 60], 0.3, [random.randrange(2)], work.name)


def posed(bitext: Bitext) -> tuple[Problem, Survey]:
    seen = survey(bitext, ((), ()), QUIET)
    plan = Plan([(np.arange(bitext.shape[0]), np.arange(bitext.shape[1]))])
    return pose(bitext, plan, seen.anchors, seen.habits, QUIET), seen


def prepare(source: str, bitext: Bitext, reference: Sequence[Numbers], share: float) -> Prepared:
    """Without a reference, the texts' habits are measured on the guide's best path."""
    problem, seen = posed(bitext)
    edges = np.concatenate(list(problem.edges(QUIET)))
    rough = Scorer(problem, seen.habits).rough_features(edges)
    example = Example.of(edges, rough, comparable(reference))
    kept = example.matters(GUIDE * np.float32(0.6), 3e-4)
    kept[viterbi(*Edges.of(edges, np.where(example.agrees, rough @ GUIDE, np.float32(-1e3))))] = (
        True
    )
    if reference:
        kept |= _passages_beside(edges, kept)
    edges, example = edges[kept], example.only(kept)
    if bitext.encoder:
        problem = problem.in_context([np.ones(size, bool) for size in bitext.shape], QUIET)
    held = np.where(example.agrees, example.features @ GUIDE, np.float32(-1e3))
    rows = likely_rows(edges, held)[0]
    habits = measured(bitext, rows[:, :4], mean_similarities(problem, rows), seen.habits)
    kinds = list(problem.evidence)
    example = example._replace(features=Scorer(problem, habits).close_features(edges, kinds))
    return Prepared(source, edges, feature_names(kinds), Lesson(example, bitext.languages, share))


def _passages_beside(edges: Ints, kept: Mask) -> Mask:
    """The edges of passages along the kept ones. Without them, giving up is never punished."""
    size = edges[:, 1].max() + 1
    low, high = np.full(size, edges[:, 3].max()), np.zeros(size, np.int64)
    np.minimum.at(low, edges[kept, 1], edges[kept, 2])
    np.maximum.at(high, edges[kept, 0], edges[kept, 3])
    low, high = np.minimum.accumulate(low[::-1])[::-1], np.maximum.accumulate(high)
    near = (edges[:, 2] >= low[edges[:, 0]]) & (edges[:, 3] <= high[edges[:, 1]])
    beside: Mask = near & (edges[:, 4:] % 2 == PASSAGE).any(axis=1)
    return beside


class School:
    """Holds every lesson's features, so that cross-validation can fit the weights often."""

    def __init__(self, data: Path) -> None:
        self.works = [w for name, tags in FITTED_SETS.items() for w in read_set(data, name, tags)]
        self.works += read_verses(data)
        books = list(read_translations(data))
        self.names = {Stage.MOVE: [*MOVE]}
        self.references: dict[str | None, list[Prepared]] = {}
        self.books: dict[str | None, list[Prepared]] = {}
        for model in (None, DEFAULT_MODEL):
            self.references[model] = lessons = []
            for work in self.works:
                bitext = work.read(model)
                share = MADE_UP if work.set == "bible" else 1
                lessons.append(prepare(work.source, bitext, work.reference, share))
                for rows in damaged(work, bitext):
                    lessons.append(prepare(work.source, *excerpt(bitext, rows), MADE_UP))
            self.books[model] = [
                prepare(b.source, b.read(model), [], MODEL_LABELLED) for b in books
            ]
        for stage, kinds in scoring.EVIDENCE.items():
            self.names[stage] = feature_names(kinds) if kinds else [*ROUGH]
        self._start: Table = {}

    def fit(self, without: Collection[str] = ()) -> Table:
        """The weights of the lattice's stages, from all works but these."""

        def fitted(stage: Stage, prepared: Sequence[Prepared]) -> Floats:
            names = self.names[stage]
            lessons = [p.only(names) for p in prepared if p.source not in without]
            if stage not in self._start:
                guide = np.tile(np.pad(GUIDE, (0, len(names) - len(GUIDE))), (len(CASES), 1))
                self._start[stage] = fit(lessons[::3], names, PENALTIES, guide)
            start = self._start[stage]
            return fit([_trimmed(lesson, start) for lesson in lessons], names, PENALTIES, start)

        teacher = fitted(Stage.CONTEXT, self.references[DEFAULT_MODEL])
        labels = [_labels(book, teacher) for book in self.books[DEFAULT_MODEL]]
        table = {Stage.CONTEXT: teacher}
        for model, stages in (
            (None, (Stage.ROUGH_WORDS, Stage.WORDS)),
            (DEFAULT_MODEL, (Stage.ROUGH_STATIC, Stage.STATIC)),
        ):
            taught = [*map(_taught, self.books[model], labels)]
            table |= {stage: fitted(stage, self.references[model] + taught) for stage in stages}
        return table

    def fit_moves(self, table: Table) -> Table:
        """On references in which some sentences were moved, and others left out on each side."""
        features, right, shares = [], [], []
        for work, model in product(self.works, (None, DEFAULT_MODEL)):
            whole = work.read(model)
            if not model and whole.blindness > 0.9:
                continue
            weights = weights_of(table, whole.languages)
            for bitext, rows in (*_rearranged(whole, work), (whole, work.reference)):
                problem, seen = posed(bitext)
                found = solve(problem, weights, seen.habits, QUIET)
                proposals = propose(bitext, seen.profiles, found, weights, QUIET)
                partners = {(i, j) for a, b in rows for i in a for j in b}
                features.append(proposals.features)
                right += [(i, j) in partners for i, j in proposals.pairs.tolist()]
                shares += [1 if bitext is whole else MADE_UP] * len(proposals.pairs)
        fitted = _logistic(np.concatenate(features), np.array(right), np.array(shares))
        return {Stage.MOVE: np.tile(fitted, (len(CASES), 1))}


def weights_of(table: Table, languages: Languages) -> Weights:
    return {stage: cases[CASES.index(languages)] for stage, cases in table.items()}


def _trimmed(lesson: Lesson, start: Floats) -> Lesson:
    """Without the edges that no weights near these would use. It only saves time."""
    weights = start[CASES.index(lesson.languages)] * np.float32(0.5)
    return lesson._replace(example=lesson.example.only(lesson.example.matters(weights, 1e-4)))


def _labels(book: Prepared, teacher: Floats) -> list[Numbers]:
    """The rows that the teacher is fairly sure of. The rest of the book is left unlabelled."""
    score = (
        book.only(feature_names(scoring.EVIDENCE[Stage.CONTEXT])).example.features
        @ teacher[CASES.index(book.lesson.languages)]
    )
    rows, confidence = likely_rows(book.edges, score)
    return [(tuple(range(*r[:2])), tuple(range(*r[2:4]))) for r in rows[confidence > 0.6].tolist()]


def _taught(book: Prepared, rows: Sequence[Numbers]) -> Prepared:
    pairs = [(a, b) for a, b in rows if a and b]
    example = book.lesson.example._replace(agrees=agreeing(book.edges, pairs))
    return book._replace(lesson=book.lesson._replace(example=example))


def _rearranged(bitext: Bitext, work: Work) -> Iterator[tuple[Bitext, list[Numbers]]]:
    """With moved sentences, once among lone gaps and once between two long unrelated passages."""
    rows, third = work.reference, len(work.reference) // 3
    yield _with_moves(*excerpt(bitext, with_omissions(rows, 0.1, (0, 1), work.name)), 0.1, work)
    ends = [(a, ()) for a, _ in rows[:third]], [((), b) for _, b in rows[-third:]]
    yield _with_moves(*excerpt(bitext, [*ends[0], *rows[third:-third], *ends[1]]), 0.04, work)


def _with_moves(
    part: Bitext, rows: list[Numbers], share: float, work: Work
) -> tuple[Bitext, list[Numbers]]:
    """About this share of the 1:1 rows move in B, half of them only a few rows."""
    random, places = Random(work.name), np.arange(part.shape[1], dtype=float)
    starts = [b[0] for _, b in rows if b]
    for a, b in rows:
        if len(a) == len(b) == 1 and random.random() < share:
            step = random.choice([-1, 1]) * random.randint(2, random.choice([5, len(starts) // 2]))
            places[b[0]] = starts[np.clip(starts.index(b[0]) + step, 0, len(starts) - 1)] - 0.5
    order = np.argsort(places, kind="stable")
    now = np.argsort(order).tolist()
    moved = [(a, tuple(now[j] for j in b)) for a, b in rows]
    return part.take(np.arange(part.shape[0]), order), moved


def _logistic(features: Floats, right: Doubles, shares: Doubles) -> Floats:
    def objective(weights: Doubles) -> tuple[float, Doubles]:
        odds = features @ weights
        loss = (np.logaddexp(0, odds) - right * odds) @ shares + weights @ weights / 16
        return float(loss), (expit(odds) - right) * shares @ features + weights / 8

    return np.asarray(minimize(objective, np.zeros(features.shape[1]), jac=True).x, np.float32)


def write(school: School, table: Table) -> Path:
    """By stage and feature, a line with the weight for each case of `Languages`."""
    stages = []
    for stage in Stage:
        lines = zip(
            school.names[stage], table[stage].T.astype(float).round(4).tolist(), strict=True
        )
        body = ",\n".join(f"  {json.dumps(name)}: {weights}" for name, weights in lines)
        stages.append(f" {json.dumps(stage)}: {{\n{body}\n }}")
    path = Path(scoring.__file__).with_name("weights.json")
    path.write_text("{\n" + ",\n".join(stages) + "\n}\n", "utf-8")
    return path


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    school = School(Path(sys.argv[1]))
    table = school.fit()
    print(f"Wrote {write(school, table | school.fit_moves(table))}")
