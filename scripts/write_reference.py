"""Write docs/keys.md and docs/commands.md from the program itself."""

from pathlib import Path

import click

from textalign_tui.cli import main
from textalign_tui.cli.common import COMMANDS
from textalign_tui.keys import documented
from textalign_tui.screens.correcting import CorrectingScreen
from textalign_tui.screens.importing import ImportScreen
from textalign_tui.screens.library import LibraryScreen
from textalign_tui.screens.matches import MatchesScreen
from textalign_tui.screens.network import NetworkScreen
from textalign_tui.screens.page import Page
from textalign_tui.screens.pair import PairScreen
from textalign_tui.screens.reader import ReaderScreen
from textalign_tui.screens.reviewing import ReviewPage

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by scripts/write_reference.py. -->\n"
SCREENS = {
    "Everywhere": Page,
    "Library": LibraryScreen,
    "Import": ImportScreen,
    "Reviewing rows and matches": ReviewPage,
    "Alignment": CorrectingScreen,
    "Matches": MatchesScreen,
    "Word alignment": PairScreen,
    "Network": NetworkScreen,
    "A document": ReaderScreen,
}


def keys() -> str:
    parts = [
        "# Keys\n\nCtrl+P finds any action by name, and Ctrl+Q quits. In a dialog, up and down"
    ]
    parts[0] += " choose a field,\nleft and right change a choice, and Enter goes ahead.\n"
    general = []
    for title, screen in SCREENS.items():
        own = [binding for binding in documented(screen) if binding not in general]
        general += own * (screen in (Page, ReviewPage))
        rows = "".join(f"| `{'` `'.join(str(b.id).split())}` | {b.tooltip} |\n" for b in own)
        parts.append(f"## {title}\n\n| Keys | Action |\n|---|---|\n{rows}")
    return "\n".join([*parts, NOTICE])


def commands() -> str:
    parts = [
        "# Commands\n\nResults go to standard output, and progress and messages to standard error."
        " A refusal is one line, with\na non-zero exit status. A document is named by its id or its"
        " title.\n"
    ]
    for name in COMMANDS:
        command = main.get_command(click.Context(main), name)
        context = click.Context(
            command, info_name=f"textalign-tui {name}", terminal_width=100, **main.context_settings
        )
        parts.append(f"## {name}\n\n```text\n{command.get_help(context)}\n```\n")
    return "\n".join([*parts, NOTICE])


PAGES = {DOCS / "keys.md": keys, DOCS / "commands.md": commands}

if __name__ == "__main__":
    for path, page in PAGES.items():
        path.write_text(page(), "utf-8")
