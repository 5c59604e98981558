"""The dialogs that write pairs and figures to files."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from textalign.errors import TextAlignError
from textalign.store.runs import Run
from textalign_tui.screens.form import NO_YES, Field, Form, Values, number, prompt, typed_path
from textalign_tui.screens.page import Page

_VERDICTS = ("correct", "correct+coarse", "all", "coarse", "wrong", "unsure", "unreviewed")
_CONTENTS = ("pairs", "pairs with word links", "paraphrases")


async def _unless_kept(page: Page, paths: Sequence[Path], write: Callable[[], None]) -> None:
    if existing := " and ".join(str(path) for path in paths if path.exists()):
        await page.shell.ask(Form("Replace?", text=f"Replace {existing}?"), lambda _: write())
    else:
        write()


async def ask_figure(page: Page, name: str, draw: Callable[[], bytes]) -> None:
    from textalign.formats.atomic import replacing

    async def save(typed: str) -> None:
        path = typed_path(typed or name)

        def write() -> None:
            with replacing(path, protect=page.corpus.path) as file:
                file.write(draw())
            page.say(f"Wrote {path}.")

        await _unless_kept(page, [path], write)

    await page.shell.ask(prompt("Save the figure as SVG", "File", name), save)


async def ask_export(page: Page, run: Run | None, collection: str | None = None) -> None:
    """Export one run, or with none those of a collection or of the whole corpus."""
    from textalign.formats.bitext.parallel import parallel_paths
    from textalign.formats.writers import format_for
    from textalign.operations.exporting import ExportOptions, export

    scopes = [f"run {run.id}"] if run else [f"collection {collection}"] if collection else []
    stem = re.sub(r"\W+", "-", page.corpus.path.stem) + (f"-run{run.id}" if run else "-pairs")
    fields = [
        Field("File", f"{stem}.tsv"),
        Field("From", choices=[*scopes, "every run"]),
        Field("Verdict", choices=_VERDICTS),
        Field("Write", choices=_CONTENTS),
        Field("Least confidence", hint="any"),
        Field("Skip bulk", choices=NO_YES),
        Field("Skip identical", choices=NO_YES),
        Field("Skip repeats", choices=NO_YES),
    ]

    def read(values: Values) -> ExportOptions:
        if not values["File"]:
            raise TextAlignError("File: give a name.")
        destination, narrowed = typed_path(values["File"]), values["From"] in scopes
        least = values["Least confidence"]
        return ExportOptions(
            destination=destination,
            format=format_for(destination),
            runs=[run.id] if run and narrowed else [],
            collection=collection if narrowed and not run else None,
            verdicts=values["Verdict"].split("+"),
            min_confidence=number(values, "Least confidence", 0, 1) if least else None,
            skip_bulk=values["Skip bulk"] == "yes",
            skip_identical=values["Skip identical"] == "yes",
            skip_repeats=values["Skip repeats"] == "yes",
            links=values["Write"] == _CONTENTS[1],
            paraphrases=values["Write"] == _CONTENTS[2],
        )

    def start(options: ExportOptions) -> None:
        page.shell.start_job(
            "Exporting",
            lambda corpus, progress: export(corpus, options, progress),
            lambda summary: page.shell.page.say(summary),
        )

    async def confirm(options: ExportOptions) -> None:
        path = Path(str(options.destination))
        paths = parallel_paths(path) if options.format == "parallel" else [path]
        await _unless_kept(page, paths, partial(start, options))

    endings = "The ending sets the format: tsv csv xlsx jsonl tmx html beads txt"
    await page.shell.ask(Form("Export", fields, read, endings), confirm)
