"""The keys of a list of families."""

from textalign.wording import translatable
from textalign_tui.reviewing.judging import JUDGING
from textalign_tui.shell.keys import Keymap, Shortcut

FAMILY_KEYS: Keymap = {
    JUDGING: [
        Shortcut(
            "tab",
            "pane",
            translatable("Go between the families and the members"),
            translatable("members"),
            minor=True,
        ),
        Shortcut(
            "s",
            "strike",
            translatable("Strike out the member, or put it back"),
            translatable("strike out"),
            urgent=True,
        ),
        Shortcut("E", "export_pairs", translatable("Export the pairs")),
    ],
    translatable("View"): [
        Shortcut(
            "enter v",
            "open",
            translatable("Collate the members in full"),
            translatable("collate"),
            minor=True,
        ),
        Shortcut(
            "o",
            "sort",
            translatable("Sort by score, texts, authors, length or date"),
            translatable("sort"),
            minor=True,
        ),
        Shortcut(
            "f",
            "filter",
            translatable("Filter by words, near-copies, metadata, length and chance"),
            translatable("filter"),
            minor=True,
        ),
    ],
}
