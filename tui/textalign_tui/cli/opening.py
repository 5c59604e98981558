"""The commands that open the app and copy the example."""

import gc
import os
import sys
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import click

from textalign.errors import TextAlignError
from textalign.model.verdicts import DEFAULT_REVIEWER
from textalign.operations.opening import Corpus
from textalign.wording import LANGUAGES, named_language, set_language, tr
from textalign_tui.cli.common import corpus_argument, say
from textalign_tui.shell.settings import Settings


def _check(path: Path) -> bool:
    """Refuse a file that is not a sound corpus. False if it is too large to read through now."""
    with Corpus(path) as corpus:
        return corpus.is_verified


@contextmanager
def _without_collecting() -> Iterator[None]:
    """Modules are never garbage, so the collector need not go through them, now or later.

    The first screen comes a tenth sooner.
    """
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


def _load_settings() -> Settings:
    """Also sets the remembered language, unless the environment names one."""
    usual = Path(click.get_app_dir("textalign-tui"), "settings.json")
    settings = Settings(Path(os.environ.get("TEXTALIGN_SETTINGS") or usual))
    language = settings.get("language", "")
    if language in LANGUAGES and not named_language():
        set_language(language)
    return settings


@click.command(
    "open",
    help=tr("Open CORPUS in the app. The word `open` can be left out."),
)
@corpus_argument
@click.option(
    "--reviewer",
    metavar="NAME",
    default=DEFAULT_REVIEWER,
    help=tr("Judge under this name, without seeing other reviewers' verdicts."),
)
@click.option("--model", metavar="NAME", help=tr("The model with which to re-align rows."))
def open_(path: Path, reviewer: str, model: str | None) -> None:

    create = not path.exists()
    with ThreadPoolExecutor() as pool, _without_collecting():
        # SQLite looks the file over for damage while Textual is being imported.
        checked = pool.submit(lambda: create or _check(path))
        from textalign_tui.library.screen import LibraryScreen
        from textalign_tui.shell.app import TextAlignApp
    is_verified = checked.result()
    if not sys.stdin.isatty():
        raise TextAlignError(
            tr("{path}: not a command, and the app needs a terminal. See --help.", path=path)
        )
    settings = _load_settings()
    if create:
        from textalign_tui.example import copy_example
        from textalign_tui.library.welcome import Welcome

        if not (choice := Welcome(path).run()):
            return
        if choice == "example":
            copy_example(path)
    with Corpus(path, create=create, verify=False, patience=0.02) as corpus:
        app = TextAlignApp(
            corpus,
            LibraryScreen,
            reviewer.strip() or DEFAULT_REVIEWER,
            model,
            settings,
            is_verified=is_verified,
        )
        app.run()
    sys.exit(app.return_code)


@click.command(
    help=tr("Create CORPUS as a copy of the example: 36 lyrics, and a tale in two translations."),
)
@corpus_argument
def example(path: Path) -> None:
    from textalign_tui.example import copy_example

    if path.exists():
        raise TextAlignError(tr("{path} exists already. Choose another name.", path=path))
    copy_example(path)
    say(tr("Created {path}.", path=path))
