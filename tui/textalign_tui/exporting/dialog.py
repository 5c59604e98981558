"""The dialog that writes pairs to a file."""

import re
from functools import partial
from pathlib import Path

from textalign.errors import TextAlignError
from textalign.model.runs import Run
from textalign.operations.exporting import ExportOptions, export
from textalign.operations.files import format_for, paths_written
from textalign.wording import tr
from textalign_tui.dialogs.form import Field, Form, Values, number, typed_path
from textalign_tui.dialogs.saving import confirm_replacing
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection


def _fields(page: Page, run: Run | None, collection: str | None) -> list[Field]:
    scopes = {"all": tr("every run")}
    if run:
        scopes = {"run": tr("run {id}", id=run.id)} | scopes
    elif collection:
        scopes = {"collection": tr("collection {name}", name=collection)} | scopes
    stem = re.sub(r"\W+", "-", page.corpus.path.stem) + (f"-run{run.id}" if run else "-pairs")
    verdicts = {
        "correct": tr("correct"),
        "correct+coarse": tr("correct and coarse"),
        "all": tr("all"),
        "coarse": tr("coarse"),
        "wrong": tr("wrong"),
        "unsure": tr("unsure"),
        "unreviewed": tr("unreviewed"),
    }
    contents = {
        "pairs": tr("pairs"),
        "links": tr("pairs with word links"),
        "paraphrases": tr("paraphrases"),
    }
    endings = tr("The ending sets the format: tsv csv xlsx jsonl tmx html beads txt")
    return [
        Field("destination", tr("File"), f"{stem}.tsv", about=endings),
        Field("scope", tr("From"), choices=scopes),
        Field("verdict", tr("Verdict"), choices=verdicts),
        Field("content", tr("Write"), choices=contents),
        Field("min_confidence", tr("Least confidence"), hint=tr("any")),
        Field("skip_bulk", tr("Skip bulk"), False),
        Field("skip_identical", tr("Skip identical"), False),
        Field("skip_repeats", tr("Skip repeats"), False),
    ]


async def start_export(page: Page, selection: Selection) -> None:
    await ask_export(page, selection.run, selection.collection)


async def ask_export(page: Page, run: Run | None, collection: str | None = None) -> None:
    """Export one run, or with none those of a collection or of the whole corpus."""

    def read(values: Values) -> ExportOptions:
        if not values["destination"]:
            raise TextAlignError(tr("Give the file a name."), option="destination")
        destination = typed_path(values["destination"])
        return ExportOptions(
            destination=destination,
            format=format_for(destination),
            runs=[run.id] if run and values["scope"] == "run" else [],
            collection=collection if values["scope"] == "collection" else None,
            verdicts=values["verdict"].split("+"),
            min_confidence=number(values, "min_confidence", 0, 1)
            if values["min_confidence"]
            else None,
            skip_bulk=values["skip_bulk"],
            skip_identical=values["skip_identical"],
            skip_repeats=values["skip_repeats"],
            links=values["content"] == "links",
            paraphrases=values["content"] == "paraphrases",
        )

    def start(options: ExportOptions) -> None:
        page.shell.start_job(
            tr("Exporting"),
            lambda corpus, progress: export(corpus, options, progress),
            lambda summary: page.shell.page.say(summary),
        )

    async def confirm(options: ExportOptions) -> None:
        paths = paths_written(Path(str(options.destination)), options.format)
        await confirm_replacing(page, paths, partial(start, options))

    await page.shell.ask(Form(tr("Export"), _fields(page, run, collection), read), confirm)
