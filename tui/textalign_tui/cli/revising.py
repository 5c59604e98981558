"""The commands that take in a new edition of a text, or a colleague's copy of the corpus."""

import sys
from pathlib import Path
from typing import Any

import click

from textalign.errors import TextAlignError
from textalign.operations.opening import Corpus
from textalign.wording import tr, trn
from textalign_tui.cli.common import corpus_argument, progress_bar, say

model_option = click.option(
    "--model", metavar="NAME", help=tr("The model with which to re-align changed text.")
)


@click.command(
    help=tr(
        "Give DOC the text of FILE, a new edition. Its id, runs and review stay.\n\n"
        "Verdicts, notes and corrections on unchanged text are kept. Changed stretches are aligned"
        " again, and their verdicts are reopened. The command first says how many, and on a"
        " terminal it asks before going on."
    )
)
@corpus_argument
@click.argument("name", metavar="DOC")
@click.argument("file", metavar="[FILE]", required=False, type=click.Path(path_type=Path))
@click.option("--restore", is_flag=True, help=tr("Go back to the text as it was imported."))
@click.option("--dry-run", is_flag=True, help=tr("Only say what would be kept and reopened."))
@click.option("--yes", is_flag=True, help=tr("Do not ask."))
@click.option("--encoding", metavar="NAME", help=tr("The encoding, if not to be detected."))
@click.option("--text-column", metavar="COLUMN", help=tr("A name, or a number from 1."))
@model_option
def revise(
    path: Path,
    name: str,
    file: Path | None,
    restore: bool,
    dry_run: bool,
    yes: bool,
    model: str | None,
    **reading: Any,
) -> None:
    from textalign.operations import revising
    from textalign.operations.browsing import find_document
    from textalign.operations.importing import ImportOptions

    if restore == bool(file):
        raise TextAlignError(tr("Give either a FILE or --restore."))
    with Corpus(path) as corpus:
        document = find_document(corpus, name)
        with progress_bar() as progress:
            edition = revising.edition_of(
                corpus, document, file, ImportOptions(**reading), progress
            )
            plan = revising.plan_edition(corpus, document, edition, model, progress)
        if not plan:
            say(tr("{name} has this text already.", name=document.label))
            return
        for line in revising.describe(plan):
            say(line)
        if dry_run:
            return
        if not yes and sys.stdin.isatty():
            click.confirm(tr("Take this edition?"), abort=True, err=True)
        revising.take_edition(corpus, plan)
    say(tr("Saved."))


@click.command(
    help=tr(
        "Take in the documents, runs and review of OTHER, another corpus, which is unchanged.\n\n"
        "What both have is not doubled, and each reviewer's work stays theirs. Pairs on which"
        " reviewers conflict are not exported until they are settled in the app."
    )
)
@corpus_argument
@click.argument("other", metavar="OTHER", type=click.Path(path_type=Path))
@click.option(
    "--reviewer", metavar="NAME", help=tr("Whose work OTHER holds under the default name.")
)
@model_option
def merge(path: Path, other: Path, reviewer: str | None, model: str | None) -> None:
    from textalign.operations.disagreements import count_unsettled
    from textalign.operations.merging import merge_corpus

    with Corpus(path) as corpus, progress_bar() as progress:
        merged = merge_corpus(corpus, other, progress, reviewer=reviewer, model=model)
        unsettled = count_unsettled(corpus, progress)
    for line in merged.lines:
        say(line)
    if unsettled:
        say(
            trn(
                "Reviewers disagree in {n:,} place. To settle it, press X in the app's Library.",
                "Reviewers disagree in {n:,} places. To settle them, press X in the app's Library.",
                unsettled,
            )
        )
