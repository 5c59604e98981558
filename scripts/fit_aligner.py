"""Fit the default sentence aligner's weights, and write them into the package.

    python scripts/fit_aligner.py DATA_FOLDER

The folder holds gold/SET/WORK/{a,b,gold}.txt for the sets in `FITTED_SETS`, and
translations/WORK/*.txt, two Japanese translations of each work. The neural weights for two
languages are fitted on all the references. They then label the whole translations, and the weights
for one language learn from those rows as well as from the references in one language.
"""

import json
import sys
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from textalign.formats.bitext.beads import Numbers, parse_beads
from textalign.formats.reading import ImportOptions
from textalign.operations.importing import read_sources
from textalign.progress import Progress
from textalign.sentences.crf import scoring
from textalign.sentences.crf.band import Floats
from textalign.sentences.crf.features import ROUGH
from textalign.sentences.crf.fitting import Example, fit
from textalign.sentences.crf.problem import Problem, Setting, pose
from textalign.sentences.crf.scoring import Weights, all_edges, close_pass, rough_pass, solve
from textalign.similarity.models import DEFAULT_MODEL
from textalign.text.split import sentences_of

FITTED_SETS = {"ja-ja": ("ja", "ja"), "mac-dev": ("zh", "en"), "textberg-dev": ("de", "fr")}
PENALTY = 1.0
MADE_UP = 0.4
MODEL_LABELLED = 0.5
"""How much these two kinds of lesson count, beside a reference."""
TEACHER = Setting(neural=True, one_language=False)
QUIET = Progress()


class Work(NamedTuple):
    name: str
    set: str
    languages: tuple[str, str]
    texts: Sequence[list[str]]
    reference: list[Numbers]

    def problem(self, model: str | None) -> Problem:
        whole = range(len(self.texts[0])), range(len(self.texts[1]))
        return pose(self.texts, [whole], model=model, languages=self.languages, progress=QUIET)


class Lesson(NamedTuple):
    work: str
    share: float
    example: Example


def read_set(data: Path, name: str, languages: tuple[str, str]) -> list[Work]:
    works = []
    for folder in sorted((data / "gold" / name).iterdir()):
        a, b, gold = ((folder / f"{part}.txt").read_text("utf-8") for part in ("a", "b", "gold"))
        texts = a.splitlines(), b.splitlines()
        works.append(Work(folder.name, name, languages, texts, parse_beads(gold, folder.name)))
    return works


def read_translations(data: Path) -> Iterator[Work]:
    for folder in sorted((data / "translations").iterdir()):
        paths = [path for path in sorted(folder.glob("*.txt")) if path.stem != "english"]
        drafts = [source.drafts[0] for source in read_sources(paths, ImportOptions(), QUIET)]
        texts = [[draft.text[start:end] for start, end in sentences_of(draft)] for draft in drafts]
        yield Work(folder.name, "translations", ("ja", "ja"), texts, [])


def damaged(work: Work) -> Iterator[Work]:
    """What the references lack: texts that do not correspond, and long passages left out."""
    rows = work.reference
    yield _excerpt(work, [(a, ()) for a, _ in rows[:30]] + [((), b) for _, b in rows[-30:]])
    yield _excerpt(work, [*rows[10:20], *(((), b) for _, b in rows[20:50]), *rows[50:60]])
    yield _excerpt(work, [*rows[-60:-50], *((a, ()) for a, _ in rows[-50:-20]), *rows[-20:-10]])


def _excerpt(work: Work, rows: Sequence[Numbers]) -> Work:
    a, b = (sorted({number for row in rows for number in row[side]}) for side in (0, 1))
    return work._replace(
        texts=[[work.texts[0][i] for i in a], [work.texts[1][j] for j in b]],
        reference=[(tuple(map(a.index, i)), tuple(map(b.index, j))) for i, j in rows],
    )


def _example(problem: Problem, reference: Sequence[Numbers], guide: Floats | None) -> Example:
    """The whole lattice with rough features or, given rough weights, its likely part with all."""
    edges, rough = np.concatenate(list(all_edges(problem, QUIET))), rough_pass(problem)
    whole = Example.of(edges, rough(edges), reference)
    if guide is None:
        return whole
    kept = whole.matters(guide * np.float32(0.6), 1e-5)
    return whole.only(kept)._replace(features=close_pass(problem, rough, edges[kept]))


class Course:
    """What one setting learns from, prepared once so that cross-validation can fit it often."""

    def __init__(self, works: Sequence[Work], model: str | None, damage: float = MADE_UP) -> None:
        self.works = works
        self.problems = [work.problem(model) for work in works]
        made_up = [(part, part.problem(model)) for work in works for part in damaged(work)]
        # These first weights only choose which edges of the lessons are worth keeping.
        self.guide = fit([(_example(p, w.reference, None), 1) for w, p in made_up], PENALTY)
        self.lessons = [
            *(self.lesson(w, p, 1) for w, p in zip(works, self.problems, strict=True)),
            *(self.lesson(w, p, damage) for w, p in made_up),
        ]

    def lesson(self, work: Work, problem: Problem, share: float) -> Lesson:
        return Lesson(work.name, share, _example(problem, work.reference, self.guide))

    def fit(self, without: str | None, more: Sequence[Lesson] = ()) -> Weights:
        close = [(e, share) for work, share, e in [*self.lessons, *more] if work != without]
        rough = [(e._replace(features=e.features[:, : len(ROUGH)].copy()), s) for e, s in close]
        weights = fit(rough, PENALTY, self.guide)
        start = np.pad(weights, (0, close[0][0].features.shape[1] - len(weights)))
        return Weights(weights, fit(close, PENALTY, start))


class School:
    """Fits any setting's weights, on everything or with one work held out."""

    def __init__(self, data: Path) -> None:
        works = [w for name, tags in FITTED_SETS.items() for w in read_set(data, name, tags)]
        same = [work for work in works if work.languages[0] == work.languages[1]]
        others = [work for work in works if work not in same]
        self.courses = {
            TEACHER: Course(works, DEFAULT_MODEL),
            Setting(neural=True, one_language=True): Course(same, DEFAULT_MODEL),
            Setting(neural=False, one_language=True): Course(same, None),
            # Lengths alone hardly tell unrelated texts; taught to, they give up on related ones.
            Setting(neural=False, one_language=False): Course(others, None, MADE_UP / 8),
        }
        self._books = [
            (book, {False: book.problem(None), True: book.problem(DEFAULT_MODEL)})
            for book in read_translations(data)
        ]

    def fit(self, setting: Setting, without: str | None = None) -> Weights:
        course = self.courses[setting]
        labelled = []
        if setting.one_language:
            teacher = self.fit(TEACHER, without)
            for book, problems in self._books:
                beads = solve(problems[TEACHER.neural], teacher, QUIET)
                taught = book._replace(reference=[(tuple(a), tuple(b)) for a, b, _, _ in beads])
                labelled.append(course.lesson(taught, problems[setting.neural], MODEL_LABELLED))
        return course.fit(without, labelled)


def main(data: Path) -> None:
    school = School(data)
    table = {
        setting.name: {
            part: {
                name: round(float(weight), 4) for name, weight in zip(names, weights, strict=True)
            }
            for part, names, weights in zip(
                Weights._fields,
                scoring.feature_names(course.problems[0]),
                school.fit(setting),
                strict=True,
            )
        }
        for setting, course in school.courses.items()
    }
    path = Path(scoring.__file__).with_name("weights.json")
    path.write_text(json.dumps(table, indent=1) + "\n", "utf-8")
    print(f"Wrote {path}")


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    main(Path(sys.argv[1]))
