"""The commands that open the app and copy the example."""

import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import click

from textalign.errors import TextAlignError
from textalign.model.verdicts import DEFAULT_REVIEWER
from textalign_tui.cli.common import corpus_argument, say


@click.command("open")
@corpus_argument
@click.option(
    "--reviewer",
    metavar="NAME",
    default=DEFAULT_REVIEWER,
    help="Judge under this name, without seeing other reviewers' verdicts.",
)
@click.option("--model", metavar="NAME", help="The model with which to re-align rows.")
def open_(path: Path, reviewer: str, model: str | None) -> None:
    """Open CORPUS in the app. The word `open` can be left out."""
    from textalign.store.corpus import Corpus

    create = not path.exists()
    with ThreadPoolExecutor() as pool:
        # SQLite looks the file over for damage while Textual is being imported.
        checked = pool.submit(lambda: None if create else Corpus(path).close())
        from textalign_tui.app import TextAlignApp
    checked.result()
    if not sys.stdin.isatty():
        raise TextAlignError(f"{path}: not a command, and the app needs a terminal. See --help.")
    if create:
        from textalign_tui.example import copy_example
        from textalign_tui.screens.welcome import EXAMPLE, Welcome

        if not (choice := Welcome(path).run()):
            return
        if choice == EXAMPLE:
            copy_example(path)
    with Corpus(path, create=create, verify=False, patience=0.02) as corpus:
        app = TextAlignApp(corpus, reviewer.strip() or DEFAULT_REVIEWER, model)
        app.run()
    sys.exit(app.return_code)


@click.command()
@corpus_argument
def example(path: Path) -> None:
    """Create CORPUS as a copy of the example: 30 lyrics, and a tale in two translations."""
    from textalign_tui.example import copy_example

    if path.exists():
        raise TextAlignError(f"{path} exists already. Choose another name.")
    copy_example(path)
    say(f"Created {path}.")
