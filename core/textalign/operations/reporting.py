"""The second paper's table of correct/total, and the other figures that verdicts allow."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import combinations, takewhile
from typing import Any

from textalign.model.batches import Batch, with_batches
from textalign.model.runs import AlignmentRun, Run, ScanRun
from textalign.model.verdicts import (
    DECISION,
    DEFAULT_REVIEWER,
    UNJUDGED,
    VERDICTS,
    Judgement,
    Key,
    row_keys,
)
from textalign.operations.pairs import match_keys
from textalign.operations.translators import Translator, translators_of
from textalign.review.accuracy import Agreement, Tally, agreement, tally, wilson_interval
from textalign.store.alignments import load_alignment
from textalign.store.corpus import Corpus
from textalign.store.history import load_sample
from textalign.store.runs import all_runs, load_run
from textalign.store.verdicts import load_verdicts
from textalign.wording import tr

Judgements = Mapping[Key, Judgement]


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
            return tr(
                "sample {correct}/{total} ({low:.0%}–{high:.0%})",
                correct=self.sample.correct,
                total=self.sample.total,
                low=interval[0],
                high=interval[1],
            )
        return tr("({n} of {total} judged)", n=self.whole.inspected, total=self.whole.total)


@dataclass(frozen=True)
class Line:
    """One work, which is two documents split and cut in one way, as one reviewer judged it."""

    work: str
    sentences: tuple[int, int]
    reviewer: str
    scores: dict[str, Score] = field(default_factory=dict)
    """By engine. A second run by the same engine is on another line."""


@dataclass(frozen=True)
class Comparison:
    """Two runs of one work, counted on the rows that only one of them has."""

    reviewer: str
    runs: tuple[Run, Run]
    tallies: tuple[Tally, Tally]


@dataclass(frozen=True)
class JudgedScan:
    """One reviewer's verdicts on a scan's passages."""

    run: ScanRun
    reviewer: str
    passages: int
    verdicts: dict[str, int]
    """How many passages have each verdict, bulk ones included."""
    best: Tally
    """Of the best passages, down to the first that has not been inspected."""


@dataclass(frozen=True)
class Report:
    lines: list[Line] = field(default_factory=list)
    comparisons: list[Comparison] = field(default_factory=list)
    agreements: dict[tuple[str, str], Agreement] = field(default_factory=dict)
    scans: list[JudgedScan] = field(default_factory=list)
    translators: list[Translator] = field(default_factory=list)

    def records(self) -> Iterator[dict[str, Any]]:
        """The figures on verdicts, for a program to read."""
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
        for scan in self.scans:
            yield {
                "kind": "scan",
                "run": scan.run.id,
                "name": scan.run.name,
                "reviewer": scan.reviewer,
                "passages": scan.passages,
                **scan.verdicts,
                "best": vars(scan.best),
            }
        for names, found in self.agreements.items():
            yield {"kind": "agreement", "reviewers": names, **vars(found)}


@dataclass(frozen=True)
class _Counted:
    run: Run
    keys: frozenset[Key]
    sample: list[Key]


def _works(
    corpus: Corpus, runs: Sequence[AlignmentRun]
) -> Iterator[tuple[tuple[int, int], list[_Counted]]]:
    """The runs that align the same sentences, with how many those are. A batch is one run."""
    works: dict[frozenset[object], tuple[tuple[int, int], list[_Counted]]] = {}
    shared: dict[frozenset[Key], frozenset[Key]] = {}
    for entry in with_batches(runs):
        parts = entry.runs if isinstance(entry, Batch) else [entry]
        keys: list[Key] = []
        work: set[object] = set()
        a_count = b_count = 0
        for run in parts:
            alignment = load_alignment(corpus, run.id)
            keys += row_keys(run, alignment.rows())
            work |= {(run.a_id, tuple(alignment.a)), (run.b_id, tuple(alignment.b))}
            a_count, b_count = a_count + len(alignment.a), b_count + len(alignment.b)
        if len(parts) > 1:
            # The samples of single chapters are no random sample of the whole.
            whole, sample = replace(parts[0], name=entry.name), []
        else:
            # The two rows of moved text have one key, and count once.
            whole, sample = run, list({keys[row] for row in load_sample(corpus, run.id)})
        distinct = frozenset(keys)
        counted = _Counted(whole, shared.setdefault(distinct, distinct), sample)
        works.setdefault(frozenset(work), ((a_count, b_count), []))[1].append(counted)
    yield from works.values()


def _lines(
    runs: Sequence[_Counted], sentences: tuple[int, int], reviewer: str, judgements: Judgements
) -> list[Line]:
    lines: list[Line] = []
    earlier: Counter[str] = Counter()
    wholes = {keys: tally(list(keys), judgements) for keys in {each.keys for each in runs}}
    for each in runs:
        engine = each.run.engine
        if earlier[engine] == len(lines):
            lines.append(Line(runs[0].run.name, sentences, reviewer))
        score = Score(each.run, wholes[each.keys], tally(each.sample, judgements))
        lines[earlier[engine]].scores[engine] = score
        earlier[engine] += 1
    return lines


def _comparisons(
    runs: Sequence[_Counted], reviewer: str, judgements: Judgements
) -> Iterator[Comparison]:
    """Of runs whose differences are all judged. A run that repeats an earlier one is left out."""
    # All the differences of two runs are judged exactly if the two have the same unjudged rows.
    groups: dict[frozenset[Key], list[_Counted]] = {}
    seen = set()
    for each in runs:
        if (each.run.engine, each.keys) not in seen:
            seen.add((each.run.engine, each.keys))
            open_ = frozenset(k for k in each.keys if not judgements.get(k, UNJUDGED).inspected)
            groups.setdefault(open_, []).append(each)
    for group in groups.values():
        for one, other in combinations(group, 2):
            first, second = [*one.keys - other.keys], [*other.keys - one.keys]
            if first and second:
                tallies = tally(first, judgements), tally(second, judgements)
                yield Comparison(reviewer, (one.run, other.run), tallies)


def _judged_scan(
    run: ScanRun, keys: Sequence[Key], reviewer: str, judgements: Judgements
) -> JudgedScan:
    given = Counter(judgements.get(key, UNJUDGED).verdict for key in keys)
    best = list(takewhile(lambda key: judgements.get(key, UNJUDGED).inspected, keys))
    counts: dict[str, int] = {verdict: given[verdict] for verdict in VERDICTS}
    return JudgedScan(run, reviewer, len(keys), counts, tally(best, judgements))


def build_report(
    corpus: Corpus, reviewer: str | None = None, run_ids: Sequence[int] = ()
) -> Report:
    """With a reviewer, only their own counts; agreement shows no single verdict."""
    with corpus.reading():
        verdicts = {name: said for name, said in load_verdicts(corpus).items() if name != DECISION}
        runs = [load_run(corpus, id_) for id_ in run_ids] or all_runs(corpus)
        alignments = [run for run in runs if isinstance(run, AlignmentRun)]
        report = Report(translators=translators_of(corpus, alignments, reviewer))
        for sentences, counted in _works(corpus, alignments):
            keys = frozenset().union(*{each.keys for each in counted})
            active = [name for name, said in verdicts.items() if any(key in said for key in keys)]
            for name in [reviewer] if reviewer else active or [DEFAULT_REVIEWER]:
                report.lines.extend(_lines(counted, sentences, name, verdicts.get(name, {})))
                report.comparisons.extend(_comparisons(counted, name, verdicts.get(name, {})))
        for run in runs:
            if isinstance(run, ScanRun) and verdicts:
                passages = match_keys(corpus, run)
                for name, said in verdicts.items():
                    scan = _judged_scan(run, passages, name, said)
                    if reviewer in (None, name) and any(scan.verdicts.values()):
                        report.scans.append(scan)
    for first, second in combinations(verdicts, 2):
        if found := agreement(verdicts[first], verdicts[second]):
            report.agreements[first, second] = found
    return report
