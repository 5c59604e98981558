"""The collation that the compare command gives."""

from collections.abc import Sequence
from pathlib import Path
from shutil import get_terminal_size

from textalign.model.collation import Collation, CollationOptions
from textalign.operations.browsing import find_document
from textalign.operations.opening import Corpus
from textalign.wording import tr, trn
from textalign_tui.cli.common import print_jsonl, print_table, progress_bar, say
from textalign_tui.comparing.score import RULE, SIGNS, padding, signs, systems
from textalign_tui.printable import one_line
from textalign_tui.widgets.clipping import flat


def collate_documents(
    path: Path,
    names: Sequence[str],
    options: CollationOptions,
    format_: str,
    output: Path | None,
    *,
    variants_only: bool,
) -> None:
    from textalign.operations import collating
    from textalign.operations.saving import format_by_ending

    if output:
        format_by_ending(output, collating.COLLATION_FORMATS)
    with Corpus(path) as corpus, progress_bar() as progress:
        witnesses = collating.witnesses_of(corpus, [find_document(corpus, n).id for n in names])
        collation = collating.collate_witnesses(witnesses, options, progress)
    if output:
        collating.save_collation(collation, output, variants_only=variants_only, protect=path)
    else:
        _print_collation(collation, format_, variants_only=variants_only)
    say(trn("{n:,} variant.", "{n:,} variants.", len(collation.variants)))


def _print_collation(collation: Collation, format_: str, *, variants_only: bool) -> None:
    columns = collation.variants if variants_only else range(len(collation.columns))
    if format_ == "jsonl":
        print_jsonl(map(collation.record, columns))
        return
    margin = len(collation.witnesses[-1].siglum) + 1
    for witness in collation.witnesses:
        print(f"{witness.siglum:<{margin}} {one_line(witness.label)}")
    if variants_only:
        print()
        rows = (
            [
                collation.line(column),
                SIGNS[collation.columns[column].kind],
                *map(flat, collation.readings(column)),
            ]
            for column in columns
        )
        print_table([tr("line"), "", *(w.siglum for w in collation.witnesses)], rows)
        return
    width = get_terminal_size((100, 24)).columns - margin
    for system in systems(collation, range(len(collation.columns)), width):
        print()
        for number, witness in enumerate(collation.witnesses):
            pieces = ((stack.pieces[number], stack.width) for stack in system)
            line = "".join(RULE + "".join(piece) + padding(piece, room) for piece, room in pieces)
            print(f"{witness.siglum:<{margin}}{line}".rstrip())
        if below := "".join(f" {signs(collation, stack)}" for stack in system).rstrip():
            print(" " * margin + below)
