"""Write docs/keys.md and docs/commands.md from the program itself."""

from collections.abc import Sequence
from pathlib import Path

import click

from textalign_tui.cli import main
from textalign_tui.cli.common import COMMANDS
from textalign_tui.library.features import load
from textalign_tui.shell.keys import Keymap, Shortcut, shortcuts_in
from textalign_tui.shell.page import COMMON_KEYS

DOCS = Path(__file__).parents[1] / "docs"
NOTICE = "<!-- Written by scripts/write_reference.py. -->\n"
SCREENS = {
    "Library": "library.screen:LibraryScreen",
    "A document": "library.reader:ReaderScreen",
    "Import": "importing.screen:ImportScreen",
    "Alignment": "alignment.screen:AlignmentScreen",
    "Versions": "versions.screen:VersionsScreen",
    "Partners of a batch": "batches.partners:PartnersScreen",
    "Chapters of a batch": "batches.chapters:ChaptersScreen",
    "A chapter of a batch": "batches.review:ChapterScreen",
    "Disagreements": "revising.disagreements:DisagreementsScreen",
    "Families": "findings.screen:FamiliesScreen",
    "Who shares with whom": "findings.table:SharingScreen",
    "Sources": "findings.sources:SourcesScreen",
    "Matches": "matches.screen:MatchesScreen",
    "Network": "matches.network:NetworkScreen",
    "Found passages": "matches.finding:FoundScreen",
    "Concordance": "concordance.screen:ConcordanceScreen",
    "Repeated phrases": "concordance.phrases:PhrasesScreen",
    "Differences and collation": "comparing.collation:CollationScreen",
    "Word alignment": "comparing.screen:PairScreen",
}


def _table(title: str, keymap: Keymap, leaving_out: Sequence[Shortcut] = ()) -> str:
    lines = [f"## {title}\n", "| Task | Keys | Action |", "|---|---|---|"]
    for task, shortcuts in keymap.items():
        for number, shortcut in enumerate(s for s in shortcuts if s not in leaving_out):
            names = " ".join(f"`{name}`" for name in shortcut.keys.split())
            lines.append(f"| {task * (number == 0)} | {names} | {shortcut.description} |")
    return "\n".join(lines) + "\n"


def keys() -> str:
    opening = (
        "# Keys\n\nIn a dialog, up and down choose a field, left and right change a choice, Space"
        " lists the choices, and Enter\ngoes ahead.\n"
    )
    common = shortcuts_in(COMMON_KEYS)
    pages = [_table(title, load(name).keymap(), common) for title, name in SCREENS.items()]
    return "\n".join([opening, _table("Everywhere", COMMON_KEYS), *pages, NOTICE])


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
