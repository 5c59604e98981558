"""The command line. Each command imports what it needs when it runs, so that start-up is quick."""

import click

from textalign_tui.cli.common import Commands


@click.group(cls=Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="textalign-tui")
def main() -> None:
    """Align lyrics and translations, and check the result.

    `textalign-tui CORPUS` opens the app.
    """
