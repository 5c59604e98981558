"""The features that the Library starts. Each is imported on first use, to keep start-up quick."""

from importlib import import_module
from typing import Any

from textalign.model.runs import AlignmentRun, Run, ScanRun
from textalign.wording import translatable
from textalign_tui.shell.keys import Keymap, Shortcut


def _start(
    keys: str, function: str, description: str, footer: str = "", minor: bool = False
) -> Shortcut:
    """`function` is `module:name` within the app, and is awaited with a page and a `Selection`."""
    return Shortcut(keys, f"start({function!r})", description, footer, minor)


FEATURES: Keymap = {
    translatable("Bring texts in"): [
        _start(
            "i",
            "importing.screen:start_import",
            translatable("Import files"),
            translatable("import"),
        ),
        _start(
            "R", "revising.dialogs:ask_revise", translatable("Take a new edition of the document")
        ),
    ],
    translatable("Align translations"): [
        _start(
            "a",
            "versions.starting:ask_align",
            translatable("Align the sentences of two documents, or of all the marked ones to A"),
            translatable("align"),
        ),
        _start(
            "B",
            "batches.starting:ask_batch",
            translatable("Batch: align each document of a collection with its partner in another"),
            translatable("batch"),
            minor=True,
        ),
        _start(
            "V",
            "versions.starting:open_versions",
            translatable("Versions: show an original beside all that are aligned with it"),
            translatable("versions"),
            minor=True,
        ),
    ],
    translatable("Find what texts share"): [
        _start(
            "s",
            "findings.dialog:ask_scan",
            translatable("Scan for shared passages"),
            translatable("scan"),
        ),
        _start(
            "f",
            "matches.finding:ask_find",
            translatable("Find passages like a text that you type"),
            translatable("find"),
            minor=True,
        ),
        _start(
            "K",
            "concordance.starting:ask_concordance",
            translatable("Concordance: list every occurrence of a word, phrase or pattern"),
            translatable("concordance"),
            minor=True,
        ),
        _start(
            "P", "concordance.phrases:ask_phrases", translatable("List the most repeated phrases")
        ),
        _start(
            "c",
            "comparing.dialog:ask_compare",
            translatable("Compare the words of two documents"),
            translatable("compare"),
            minor=True,
        ),
        _start(
            "v",
            "comparing.collation:collate_marked",
            translatable("Variants: show the differences of the marked documents, or collate them"),
            translatable("variants"),
            minor=True,
        ),
    ],
    translatable("Results and colleagues"): [
        _start(
            "e",
            "exporting.dialog:start_export",
            translatable("Export pairs"),
            translatable("export"),
        ),
        _start(
            "r",
            "report.screen:open_report",
            translatable("Open the Report"),
            translatable("report"),
            minor=True,
        ),
        _start("M", "revising.dialogs:ask_merge", translatable("Merge a colleague's copy")),
        _start(
            "X",
            "revising.disagreements:open_disagreements",
            translatable("Settle the reviewers' disagreements"),
        ),
    ],
}

RUN_SCREENS: dict[type[Run], str] = {
    AlignmentRun: "alignment.screen:AlignmentScreen",
    ScanRun: "findings.opening:scan_screen",
}
"""The page that opens each type of run. It is called with the corpus, the run and the reviewer."""


def load(name: str) -> Any:
    module, _, attribute = name.partition(":")
    return getattr(import_module(f"textalign_tui.{module}"), attribute)
