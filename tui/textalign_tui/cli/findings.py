"""What scan prints and writes for families, who shares with whom, and sources."""

import shutil
from collections.abc import Sequence
from pathlib import Path

from textalign.model.families import Family
from textalign.model.sharing import Measure, SharingTable, measure_name
from textalign.operations.findings.families import (
    family_heading,
    family_records,
    stack,
    stacked_length,
    standing_members,
    witnesses_in,
)
from textalign.operations.findings.saving import save_families
from textalign.operations.findings.scan import ReviewedScan
from textalign.operations.findings.sharing import Source, matrix_records, source_records
from textalign.operations.saving import format_by_ending, save_records
from textalign.progress import Progress
from textalign.wording import tr
from textalign_tui.cli.common import print_jsonl, print_table, progress_bar, say
from textalign_tui.findings.stacking import first_agreeing, member_names, stacked
from textalign_tui.reviewing.judging import VERDICT_NAMES

_BLOCKS = 2
"""A long passage is printed up to so many lines for each member."""


def put_families(
    scan: ReviewedScan, families: Sequence[Family], format_: str, output: Path | None
) -> None:
    if output:
        with progress_bar() as progress:
            save_families(scan, families, output, progress)
    elif not families:
        say(tr("No matches."))
    elif format_ == "jsonl":
        print_jsonl(family_records(scan, families))
    else:
        for family, record in zip(families, family_records(scan, families), strict=True):
            verdict = record["verdict"] and f", {tr(VERDICT_NAMES[record['verdict']])}"
            print(family_heading(record) + (verdict or ""))
            _print_members(scan, family)


def _print_members(scan: ReviewedScan, family: Family) -> None:
    width = shutil.get_terminal_size((120, 24)).columns
    members = standing_members(family, scan.rejected)
    names = member_names(scan, members, room := width * 2 // 5)
    witnesses = witnesses_in(scan, members, stacked_length(family))
    blocks = stacked(witnesses, stack(witnesses, Progress()), width - room - 14)
    first = max(0, min(first_agreeing(blocks), len(blocks) - _BLOCKS))
    for number, block in enumerate(blocks[first : first + _BLOCKS], first + 1):
        before = "…" if 0 < first == number - 1 else " "
        more = "…" * (number == first + _BLOCKS < len(blocks))
        for member, name, line in zip(members, names, block, strict=True):
            text = "".join(words.text for words in line)
            print(f"{member.id:>7} {name} {before}{text}{more}".rstrip())
        print()


def put_table(
    table: SharingTable,
    measure: Measure,
    top: int | None,
    format_: str,
    output: Path | None,
    corpus: Path,
) -> None:
    """A spreadsheet gets the square table. All else gets its greatest cells, one a line."""
    records = list(table.records(measure))[:top]
    if output:
        is_square = format_by_ending(output) != "jsonl"
        save_records(matrix_records(table, measure) if is_square else records, output, corpus)
    elif not records:
        say(tr("Nothing is shared."))
    elif format_ == "jsonl":
        print_jsonl(records)
    else:
        measures: list[Measure] = ["families", "passages", "rate"]
        rows = (
            [
                *map(table.cells[row, column].shown, measures),
                table.rows[row].label,
                table.columns[column].label,
            ]
            for row, column in table.ranked(measure)[:top]
        )
        print_table([tr("families"), tr("passages"), tr("rate"), table.field, table.field], rows)
        say(tr("The rate is {unit}.", unit=measure_name("rate")))


def put_sources(
    scan: ReviewedScan, sources: Sequence[Source], format_: str, output: Path | None
) -> None:
    if output:
        save_records(source_records(scan, sources), output, scan.corpus.path)
    elif format_ == "jsonl":
        print_jsonl(source_records(scan, sources))
    else:
        rows = (
            [f"{text.id} {text.label}"]
            + ([f"{m.score:.2f}", f"{m.expected:.2g}"] if m else ["", ""])
            + [f"{m.b_id} {scan.labels[m.b_id]}" if m else tr("none")]
            for text, m in sources
        )
        print_table([tr("text"), tr("score"), tr("by chance"), tr("source")], rows)
