"""The command line. Each command imports what it needs when it runs, so that start-up is quick."""

import gc
import sys

import click

from textalign.wording import tr
from textalign_tui.cli.click_words import translate_click
from textalign_tui.cli.common import Commands

translate_click()


@click.group(
    cls=Commands,
    context_settings={"help_option_names": ["-h", "--help"]},
    help=tr(
        "Align lyrics and translations, and check the result.\n\n`textalign-tui CORPUS` opens the"
        " app."
    ),
)
@click.version_option(package_name="textalign-tui")
def main() -> None:
    sys.stdout.reconfigure(encoding="utf-8")  # type: ignore[union-attr]
    # Make full collections rare: each walks every sentence and module, while the screen waits.
    # Without this, they stop the keys of benchmarks/timing_tricks.py for up to 0.17 s.
    gc.set_threshold(*gc.get_threshold()[:2], 200)
