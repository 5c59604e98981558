"""The second paper's table of correct/total, and the other figures that verdicts allow."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import combinations
from typing import Any

from textalign.model.runs import AlignmentRun, Run
from textalign.model.verdicts import DEFAULT_REVIEWER, Judgement, Key
from textalign.review.accuracy import Agreement, Tally, agreement, tally, wilson_interval
from textalign.review.workbench import row_keys
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.history import load_sample
from textalign.store.runs import all_runs, load_run
from textalign.store.verdicts import load_verdicts

Table = tuple[str, list[str], list[list[str]]]
"""A title, a header and rows, for either front end to draw."""

LEGEND = (
    "Counted on the engine's rows. Coarse is correct; bulk verdicts do not count.",
    "Accuracy needs every row judged, or a random sample (with its 95% interval).",
)


@dataclass(frozen=True)
class Score:
    """One reviewer's count on the rows that the engine gave, whatever was corrected since."""

    run: Run
    whole: Tally
    sample: Tally

    @property
    def accuracy(self) -> float | None:
        counted = self.whole if self.whole.complete else self.sample
        return counted.correct / counted.total if counted.complete else None

    @property
    def interval(self) -> tuple[float, float] | None:
        if self.sample.complete and not self.whole.complete:
            return wilson_interval(self.sample.correct, self.sample.total)
        return None

    def __str__(self) -> str:
        if self.whole.complete:
            return f"{self.whole.correct}/{self.whole.total}"
        if interval := self.interval:
            low, high = interval
            return f"sample {self.sample.correct}/{self.sample.total} ({low:.0%}–{high:.0%})"
        return f"({self.whole.inspected} of {self.whole.total} judged)"


@dataclass(frozen=True)
class Line:
    """One work, which is two documents split and cut in one way, as one reviewer judged it."""

    work: str
    sentences: tuple[int, int]
    reviewer: str
    scores: dict[str, Score] = field(default_factory=dict)


@dataclass(frozen=True)
class Comparison:
    """Two runs of one work, counted on the rows that only one of them has."""

    reviewer: str
    runs: tuple[Run, Run]
    tallies: tuple[Tally, Tally]


@dataclass(frozen=True)
class Report:
    lines: list[Line]
    comparisons: list[Comparison]
    agreements: dict[tuple[str, str], Agreement]

    def tables(self) -> list[Table]:
        tables = [self._accuracy_table(), self._comparison_table(), self._agreement_table()]
        return [table for table in tables if table[2]]

    def records(self) -> Iterator[dict[str, Any]]:
        """The same figures for a program to read."""
        for line in self.lines:
            for score in line.scores.values():
                yield {
                    "kind": "accuracy",
                    "work": line.work,
                    "sentences": line.sentences,
                    "reviewer": line.reviewer,
                    "run": score.run.id,
                    "method": score.run.engine,
                    **vars(score.whole),
                    "sample": vars(score.sample),
                    "accuracy": score.accuracy,
                    "interval": score.interval,
                }
        for comparison in self.comparisons:
            sides = zip(comparison.runs, comparison.tallies, strict=True)
            runs = [{"run": run.id, **vars(counted)} for run, counted in sides]
            yield {"kind": "comparison", "reviewer": comparison.reviewer, "runs": runs}
        for names, found in self.agreements.items():
            yield {"kind": "agreement", "reviewers": names, **vars(found)}

    def _accuracy_table(self) -> Table:
        engines = list(dict.fromkeys(engine for line in self.lines for engine in line.scores))
        named = any(line.reviewer != DEFAULT_REVIEWER for line in self.lines)
        rows = [
            [line.work, "{} : {}".format(*line.sentences)]
            + [line.reviewer] * named
            + [str(line.scores.get(engine, "")) for engine in engines]
            for line in self.lines
        ]
        return "Correct/total", ["work", "sentences", *["reviewer"] * named, *engines], rows

    def _comparison_table(self) -> Table:
        rows = [
            [comparison.runs[0].name, comparison.reviewer]
            + [
                f"run {run.id} {run.engine}: {counted.correct}/{counted.total}"
                for run, counted in zip(comparison.runs, comparison.tallies, strict=True)
            ]
            for comparison in self.comparisons
        ]
        return "Correct/total where two runs differ", ["work", "reviewer", "one", "other"], rows

    def _agreement_table(self) -> Table:
        rows = [
            [
                " and ".join(names),
                str(found.rows),
                f"{found.agreed / found.rows:.1%}",
                "undefined" if found.kappa is None else f"{found.kappa:.3f}",
            ]
            for names, found in self.agreements.items()
        ]
        return "Agreement", ["reviewers", "both judged", "agree", "Cohen's kappa"], rows


@dataclass(frozen=True)
class _Counted:
    run: Run
    keys: list[Key]
    sample: list[Key]


def _works(
    corpus: Corpus, runs: Sequence[AlignmentRun]
) -> Iterator[tuple[tuple[int, int], list[_Counted]]]:
    """The runs that align the same sentences, with how many those are."""
    works: dict[frozenset[object], tuple[tuple[int, int], list[_Counted]]] = {}
    for run in runs:
        alignment = load_alignment(corpus, run.id)
        a, b = alignment.a, alignment.b
        keys = row_keys(run, alignment.rows())
        sample = [keys[position] for position in load_sample(corpus, run.id)]
        work = frozenset([(run.a_id, tuple(a)), (run.b_id, tuple(b))])
        works.setdefault(work, ((len(a), len(b)), []))[1].append(_Counted(run, keys, sample))
    yield from works.values()


def _comparisons(
    runs: Sequence[_Counted], reviewer: str, judgements: Mapping[Key, Judgement]
) -> Iterator[Comparison]:
    for one, other in combinations(runs, 2):
        first, second = set(one.keys), set(other.keys)
        tallies = tally([*first - second], judgements), tally([*second - first], judgements)
        if all(counted.complete for counted in tallies):
            yield Comparison(reviewer, (one.run, other.run), tallies)


def build_report(
    corpus: Corpus, reviewer: str | None = None, run_ids: Sequence[int] = ()
) -> Report:
    """With a reviewer, only their own counts; agreement shows no single verdict."""
    verdicts = load_verdicts(corpus)
    report = Report([], [], {})
    runs = [load_run(corpus, id_) for id_ in run_ids] or all_runs(corpus)
    for sentences, counted in _works(
        corpus, [run for run in runs if isinstance(run, AlignmentRun)]
    ):
        active = [
            name
            for name, judgements in verdicts.items()
            if any(key in judgements for each in counted for key in each.keys)
        ]
        for name in [reviewer] if reviewer else active or [DEFAULT_REVIEWER]:
            judgements = verdicts.get(name, {})
            line = Line(counted[0].run.name, sentences, name)
            for each in counted:
                engine = each.run.engine
                column = f"{engine} (run {each.run.id})" if engine in line.scores else engine
                whole, sample = tally(each.keys, judgements), tally(each.sample, judgements)
                line.scores[column] = Score(each.run, whole, sample)
            report.lines.append(line)
            report.comparisons.extend(_comparisons(counted, name, judgements))
    for first, second in combinations(verdicts, 2):
        if found := agreement(verdicts[first], verdicts[second]):
            report.agreements[first, second] = found
    return report
