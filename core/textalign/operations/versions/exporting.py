"""Writing an original beside its translations."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

from textalign.errors import TextAlignError
from textalign.formats.bitext.tmx_writer import write_multilingual_tmx
from textalign.formats.bitext.versions import version_record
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


def export_versions(
    corpus: Corpus, versions: Sequence[Version], options: ExportOptions, progress: Progress
) -> str:
    """Write the very pairs that an export of each run would, side by side. Returns an account."""
    options = options.for_its_format()
    format, destination = options.chosen_format, options.destination
    if format not in VERSION_FORMATS:
        message = tr("Versions are written as one of {names}.", names=", ".join(VERSION_FORMATS))
        raise TextAlignError(message, option="format")
    for option in ONLY_FOR_PAIRS:
        if getattr(options, option):
            raise TextAlignError(tr("That applies only to an export of pairs."), option=option)
    chosen, left_out = [], Counter[str]()
    with corpus.reading():
        for version in versions:
            pairs, reasons = select_pairs(corpus, replace(options, runs=[version.run.id]), progress)
            if format == "html":
                from textalign.operations.marking import with_marks

                pairs = with_marks(pairs, progress)
            chosen.append(pairs)
            left_out += reasons
        account = account_for(sum(map(len, chosen)), left_out, options)
        progress.report(tr("Writing"))
        rows = list(version_rows(corpus, versions, chosen))
    if format == "beads":
        # In a bead, a version whose pair is left out would seem to have omitted the text.
        count, rows = len(rows), [row for row in rows if row.complete]
        if lacking := count - len(rows):
            account.append(
                trn(
                    "{n:,} row is left out, because a bead needs a pair of every version.",
                    "{n:,} rows are left out, because a bead needs a pair of every version.",
                    lacking,
                )
            )
        if not rows:
            raise TextAlignError(in_turn(tr("Nothing to export."), *account))
    if format in TABLE_FORMATS:
        write_table(list(map(version_record, rows)), format, destination, corpus.path)
    else:
        with output(destination, corpus.path) as file:
            if format == "tmx":
                write_multilingual_tmx(rows, file)
            elif format == "html":
                write_versions_page(rows, file)
            else:
                file.write("".join(f"{row.bead}\n" for row in rows).encode())
    what = trn(
        "{n:,} row of {texts} texts",
        "{n:,} rows of {texts} texts",
        len(rows),
        texts=len(chosen) + 1,
    )
    if destination:
        return in_turn(tr("Wrote {what} to {path}.", what=what, path=destination), *account)
    return in_turn(tr("Wrote {what}.", what=what), *account)
