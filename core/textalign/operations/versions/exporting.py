"""Writing an original beside its translations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from textalign.errors import TextAlignError
from textalign.formats.bitext.pairs import Pair
from textalign.formats.bitext.tmx_writer import write_multilingual_tmx
from textalign.formats.bitext.versions import VersionRow, version_record
from textalign.formats.bitext.versions_page import write_versions_page
from textalign.formats.writers import TABLE_FORMATS, output, write_table
from textalign.operations.exporting import ExportOptions, account_for, select_pairs
from textalign.operations.versions.choosing import Version
from textalign.operations.versions.rows import version_rows
from textalign.progress import Progress
from textalign.store.corpus import Corpus
from textalign.wording import in_turn, tr, trn

VERSION_FORMATS = (*TABLE_FORMATS, "tmx", "html", "beads")
ONLY_FOR_PAIRS = ("links", "paraphrases", "languages")
"""The export options that mean nothing for more than two texts."""

Chapter = Sequence[Version | None]
"""The versions of one pivot, by column. None where a translation lacks that chapter."""


def export_versions(
    corpus: Corpus, chapters: Sequence[Chapter], options: ExportOptions, progress: Progress
) -> str:
    """Write the very pairs that an export of each run would, side by side. Returns an account."""
    options = options.for_its_format()
    format, destination = options.chosen_format, options.destination
    _check(options, len(chapters))
    rows: list[VersionRow] = []
    count, left_out = 0, Counter[str]()
    with corpus.reading():
        for chapter in progress.track(tr("Collecting pairs"), chapters):
            chosen = [_pairs(corpus, version, options, left_out, progress) for version in chapter]
            count += sum(map(len, chosen))
            rows += version_rows(corpus, chapter, chosen)
    account = account_for(count, left_out, options)
    # In a bead, a version whose pair is left out would seem to have omitted the text.
    if format == "beads" and (lacking := sum(not row.complete for row in rows)):
        rows = [row for row in rows if row.complete]
        account.append(
            trn(
                "{n:,} row is left out, because a bead needs a pair of every version.",
                "{n:,} rows are left out, because a bead needs a pair of every version.",
                lacking,
            )
        )
        if not rows:
            raise TextAlignError(in_turn(tr("Nothing to export."), *account))
    progress.report(tr("Writing"))
    _write(rows, format, destination, corpus.path)
    texts = len(chapters[0]) + 1
    what = trn("{n:,} row of {texts} texts", "{n:,} rows of {texts} texts", len(rows), texts=texts)
    if destination:
        return in_turn(tr("Wrote {what} to {path}.", what=what, path=destination), *account)
    return in_turn(tr("Wrote {what}.", what=what), *account)


def _check(options: ExportOptions, chapters: int) -> None:
    if options.format not in VERSION_FORMATS:
        message = tr("Versions are written as one of {names}.", names=", ".join(VERSION_FORMATS))
        raise TextAlignError(message, option="format")
    if options.format == "beads" and chapters > 1:
        raise TextAlignError(tr("A beads file holds one chapter."), option="format")
    for option in ONLY_FOR_PAIRS:
        if getattr(options, option):
            raise TextAlignError(tr("That applies only to an export of pairs."), option=option)


def _pairs(
    corpus: Corpus,
    version: Version | None,
    options: ExportOptions,
    left_out: Counter[str],
    progress: Progress,
) -> Sequence[Pair]:
    """Also adds to `left_out`."""
    if not version:
        return []
    quiet = Progress(lambda *_: progress.check())
    pairs, reasons = select_pairs(corpus, replace(options, runs=[version.run.id]), quiet)
    left_out.update(reasons)
    if options.format != "html":
        return pairs
    from textalign.operations.marking import with_marks

    return with_marks(pairs, quiet)


def _write(
    rows: Sequence[VersionRow], format: str, destination: Path | None, protect: Path
) -> None:
    if format in TABLE_FORMATS:
        write_table(list(map(version_record, rows)), format, destination, protect)
        return
    with output(destination, protect) as file:
        if format == "tmx":
            write_multilingual_tmx(rows, file)
        elif format == "html":
            write_versions_page(rows, file)
        else:
            file.write("".join(f"{row.bead}\n" for row in rows).encode())
