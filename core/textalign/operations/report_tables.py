"""A report as tables of words, for either front end to draw."""

from collections import Counter
from collections.abc import Iterator, Sequence
from math import ceil, nan
from typing import NamedTuple

from textalign.errors import TextAlignError
from textalign.model.verdicts import DEFAULT_REVIEWER
from textalign.operations.drawing import HabitsFigure
from textalign.operations.reporting import Report
from textalign.operations.translators import Translator
from textalign.review.habits import TREATMENTS, Habits, Treatment, habits_along, habits_in
from textalign.wording import tr, translatable

_TREATMENTS: dict[Treatment, str] = {
    "one_to_one": translatable("1:1"),
    "split": translatable("split"),
    "joined": translatable("joined"),
    "regrouped": translatable("n:m"),
    "omitted": translatable("omitted"),
    "added": translatable("added"),
    "moved": translatable("moved"),
}
_BARS = " ▁▂▃▄▅▆▇█"
_FIGURE_BARS = 30
_LEAST_ROWS = 5
"""How many rows a bar of the plot stands for at least, so that a share means something."""


class Table(NamedTuple):
    title: str
    header: list[str]
    rows: list[list[str]]
    legend: Sequence[str] = ()
    """Sentences that say what the figures mean."""


def verdict_tables(report: Report) -> list[Table]:
    """Those that have any rows."""
    tables = [_accuracy(report), _comparisons(report), _scans(report), _agreement(report)]
    return [table for table in tables if table.rows]


def _accuracy(report: Report) -> Table:
    engines = list(dict.fromkeys(engine for line in report.lines for engine in line.scores))
    named = any(line.reviewer != DEFAULT_REVIEWER for line in report.lines)
    lines_of = Counter((line.work, line.reviewer) for line in report.lines)
    rows = []
    for line in report.lines:
        cells = dict.fromkeys(engines, "")
        for engine, score in line.scores.items():
            several = lines_of[line.work, line.reviewer] > 1
            cells[engine] = _of_run(score.run.id, str(score)) if several else str(score)
        sentences = "{} : {}".format(*line.sentences)
        rows.append([line.work, sentences, *[line.reviewer] * named, *cells.values()])
    header = [tr("work"), tr("sentences"), *[tr("reviewer")] * named, *engines]
    legend = [
        tr("Counted on the engine's rows. Coarse is correct; bulk verdicts do not count."),
        tr("Accuracy needs every row judged, or a random sample (with its 95% interval)."),
    ]
    return Table(tr("Correct/total"), header, rows, legend)


def _of_run(id_: int, figure: str) -> str:
    return tr("run {id} {figure}", id=id_, figure=figure)


def _comparisons(report: Report) -> Table:
    rows = [
        [comparison.runs[0].name, comparison.reviewer]
        + [
            _of_run(run.id, f"{run.engine}: {counted.correct}/{counted.total}")
            for run, counted in zip(comparison.runs, comparison.tallies, strict=True)
        ]
        for comparison in report.comparisons
    ]
    header = [tr("work"), tr("reviewer"), tr("one"), tr("other")]
    return Table(tr("Correct/total where two runs differ"), header, rows)


def _scans(report: Report) -> Table:
    named = any(scan.reviewer != DEFAULT_REVIEWER for scan in report.scans)
    rows = [
        [f"{scan.run.id} {scan.run.name}", *[scan.reviewer] * named]
        + [f"{count:,}" for count in (scan.passages, *scan.verdicts.values())]
        + [f"{scan.best.correct}/{scan.best.total}" * scan.best.complete]
        for scan in report.scans
    ]
    header = [tr("scan"), *[tr("reviewer")] * named, tr("passages")]
    header += [tr("correct"), tr("coarse"), tr("wrong"), tr("unsure"), tr("from the top")]
    legend = [tr("From the top: correct or coarse, of the best passages down to the first unread.")]
    return Table(tr("Judged scans"), header, rows, legend)


def _agreement(report: Report) -> Table:
    rows = [
        [
            tr("{first} and {second}", first=first, second=second),
            str(found.rows),
            f"{found.agreed / found.rows:.1%}",
            tr("undefined") if found.kappa is None else f"{found.kappa:.3f}",
        ]
        for (first, second), found in report.agreements.items()
    ]
    header = [tr("reviewers"), tr("both judged"), tr("agree"), tr("Cohen's kappa")]
    return Table(tr("Agreement"), header, rows)


def translator_tables(
    translators: Sequence[Translator], *, detail: bool, bars: int = 60
) -> Iterator[Table]:
    """The shares by translator. In detail, also each one's plot of at most `bars`, and chapters."""
    if not translators:
        return
    header = [tr("rows"), *map(tr, _TREATMENTS.values()), tr("length")]
    legend = [
        tr("Shares of the rows as corrected, without those marked wrong."),
        tr("Length: the translation's characters for each of the original's, in paired rows."),
    ]
    rows = [[each.name, *_figures(habits_in(each.renderings))] for each in translators]
    yield Table(tr("How each translator works"), [tr("translator"), *header], rows, legend)
    for translator, parts in _along(translators if detail else (), bars):
        yield _plot(translator, parts)
    for translator in translators if detail else ():
        several = len(translator.works) > 1
        rows = [
            [f"{work.title * (several or not name)} {name}".strip(), *_figures(habits)]
            for work, name, habits in translator.chapters()
        ]
        if len(rows) > 1:
            title = tr("{translator}, by chapter", translator=translator.name)
            yield Table(title, [tr("chapter"), *header], rows)


def _figures(habits: Habits) -> list[str]:
    ratio = "" if habits.length_ratio is None else f"{habits.length_ratio:.2f}"
    return [f"{habits.rows:,}", *map(_percent, habits.shares.values()), ratio]


def _percent(share: float) -> str:
    """A share that is neither none nor all is never shown as either."""
    return "<1%" if 0 < share < 0.005 else ">99%" if 0.995 <= share < 1 else f"{share:.0%}"


def _along(
    translators: Sequence[Translator], bars: int
) -> Iterator[tuple[Translator, list[Habits]]]:
    """The habits in each stretch of the book, for those who have enough rows for a plot."""
    for translator in translators:
        renderings = translator.renderings
        if (count := min(bars, len(renderings) // _LEAST_ROWS)) > 1:
            yield translator, habits_along(renderings, count)


def _plot(translator: Translator, parts: Sequence[Habits]) -> Table:
    """A line of bars for each figure, from the book's start to its end."""
    rows = []
    for treatment in TREATMENTS:
        if any(shares := [part.shares[treatment] for part in parts]):
            rows.append([tr(_TREATMENTS[treatment]), _percent(max(shares)), _bars(shares)])
    if known := [part.length_ratio for part in parts if part.length_ratio]:
        # Lengths vary too little to show on a scale from nought. The shortest gets the lowest bar.
        floor = min(known) - max(max(known) - min(known), 0.01) / len(_BARS)
        heights = [part.length_ratio - floor if part.length_ratio else 0 for part in parts]
        rows.append([tr("length"), f"{min(known):.2f}-{max(known):.2f}", _bars(heights)])
    title = tr("{translator}, along the book", translator=translator.name)
    scale = tr("about {n:,} rows a bar", n=round(sum(part.rows for part in parts) / len(parts)))
    return Table(title, ["", tr("peak"), scale], rows)


def habits_figure(translators: Sequence[Translator]) -> HabitsFigure:
    """The plots along the book, to be drawn for a paper. What is left white is 1:1."""
    if not (along := list(_along(translators, _FIGURE_BARS))):
        message = tr("A plot takes an alignment of {n} rows or more.", n=2 * _LEAST_ROWS)
        raise TextAlignError(message, option="figure")
    return HabitsFigure(
        [translator.name for translator, _ in along],
        [
            {tr(_TREATMENTS[t]): [part.shares[t] for part in parts] for t in TREATMENTS[1:]}
            for _, parts in along
        ],
        [[part.length_ratio or nan for part in parts] for _, parts in along],
    )


def _bars(values: Sequence[float]) -> str:
    """Between rules, so that empty stretches at the two ends keep their place."""
    peak = max(values)
    return f"|{''.join(_BARS[ceil(value / peak * (len(_BARS) - 1))] for value in values)}|"
