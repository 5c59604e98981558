"""The dialog that starts a scan."""

from textalign.errors import TextAlignError
from textalign.operations.browsing import collections
from textalign.operations.options import ScanOptions, conditions
from textalign.operations.scanning import scan_corpus
from textalign.wording import tr
from textalign_tui.comparing.dialog import read_scoring, scoring_fields
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.findings.opening import scan_screen
from textalign_tui.matches.limits import limit_fields, read_limits
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection


async def ask_scan(page: Page, selection: Selection) -> None:
    page.corpus.require_writable()
    if not (names := {name: name for name in collections(page.corpus)}):
        raise TextAlignError(tr("There is nothing to scan. Press i to import files."))
    fields = [
        Field(
            "collection",
            tr("Collection"),
            selection.collection or "",
            names | {"": tr("(all documents)")},
        ),
        Field("against", tr("Against"), choices={"": tr("(itself)")} | names),
        Field(
            "different",
            tr("Different"),
            hint=tr("a field in which the two must differ, such as artist"),
        ),
        Field("where", tr("Where"), hint=tr("artist=name; book=title")),
        *limit_fields(),
        *scoring_fields(),
    ]

    def read(values: Values) -> ScanOptions:
        top, min_words, max_expected = read_limits(values)
        return ScanOptions(
            collection=values["collection"] or None,
            against=values["against"] or None,
            different=(values["different"],) if values["different"] else (),
            where=conditions(values["where"]),
            top=max(top or 0, ScanOptions.top),
            at_least=top or 0,
            min_words=min_words,
            max_expected=ScanOptions.max_expected if max_expected is None else max_expected,
            **read_scoring(values),
        )

    def start(options: ScanOptions) -> None:
        page.start_opening(
            tr("Scanning"),
            lambda corpus, progress: scan_corpus(corpus, options, progress),
            lambda run: scan_screen(page.corpus, run, page.shell.reviewer),
        )

    await page.shell.ask(Form(tr("Scan for shared passages"), fields, read), start)
