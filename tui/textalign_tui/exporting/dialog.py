"""The dialog that writes pairs to a file. It has every option of the export command."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING

from textalign.errors import TextAlignError
from textalign.model.batches import Batch
from textalign.model.runs import Run
from textalign.operations.browsing import collections
from textalign.operations.exporting import FORMATS, ExportOptions, export
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import tr, translatable
from textalign_tui.dialogs.form import Field, Form, Values, number, typed_path
from textalign_tui.dialogs.saving import confirm_replacing
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection

if TYPE_CHECKING:
    from textalign.operations.versions.exporting import Chapter

_VERDICTS = {
    "correct": translatable("Marked correct"),
    "coarse": translatable("Marked coarse"),
    "unsure": translatable("Marked unsure"),
    "unreviewed": translatable("Unreviewed"),
    "wrong": translatable("Marked wrong"),
}
_SWITCHES = {
    "gaps": translatable("Include gaps"),
    "skip_bulk": translatable("Skip bulk"),
    "skip_identical": translatable("Skip identical"),
    "skip_repeats": translatable("Skip repeats"),
}
_SEPARATORS = re.compile(r"[\s,，、]+")


def _fields(
    page: Page, name: str, runs: str = "", collection: str = "", formats: Sequence[str] = FORMATS
) -> list[Field]:
    stem = re.sub(r"\W+", "-", f"{page.corpus.path.stem}-{name}")
    endings = tr(
        "The ending sets the format: {endings}",
        endings=" ".join(formats).replace("parallel", "txt"),
    )
    named = {"": tr("by the ending")} | {format: format for format in formats}
    among = {"": tr("any")} | {name: name for name in collections(page.corpus)}
    contents = {
        "pairs": tr("pairs"),
        "links": tr("pairs with word links"),
        "paraphrases": tr("paraphrases"),
    }
    unmarked = tr("TMX, text and beads files do not show that a pair is wrong.")
    return [
        Field("output", tr("File"), f"{stem}.tsv", about=endings),
        *(
            Field(name, tr(label), name == "correct", about=unmarked * (name == "wrong"))
            for name, label in _VERDICTS.items()
        ),
        Field("run", tr("Runs"), runs, hint=tr("all, or ids such as 1 3")),
        Field("collection", tr("Collection"), collection, choices=among),
        Field("reviewer", tr("Reviewer"), hint=tr("everyone")),
        Field("min_confidence", tr("Least confidence"), hint=tr("any")),
        *(Field(name, tr(label), False) for name, label in _SWITCHES.items()),
        Field("links", tr("Write"), choices=contents),
        Field("format", tr("Format"), choices=named),
        Field("languages", tr("TMX languages"), hint=tr("the documents', or two tags: ja en-GB")),
    ]


def _words(typed: str) -> list[str]:
    return list(filter(None, _SEPARATORS.split(typed)))


def _options(values: Values) -> ExportOptions:
    if not values["output"]:
        raise TextAlignError(tr("Give the file a name."), option="output")
    if not (verdicts := [name for name in _VERDICTS if values[name]]):
        raise TextAlignError(tr("Tick at least one verdict."), option="correct")
    runs, tags = _words(values["run"]), _words(values["languages"])
    if not all(word.isdecimal() and len(word) < 19 for word in runs):
        raise TextAlignError(tr("Give the ids of runs, such as 1 3."), option="run")
    if len(tags) not in (0, 2):
        raise TextAlignError(tr("Give two language tags, such as ja en."), option="languages")
    return ExportOptions(
        destination=typed_path(values["output"]),
        format=values["format"] or None,
        runs=list(map(int, runs)),
        collection=values["collection"] or None,
        verdicts=verdicts,
        reviewer=values["reviewer"] or None,
        min_confidence=number(values, "min_confidence", 0, 1) if values["min_confidence"] else None,
        links=values["links"] == "links",
        paraphrases=values["links"] == "paraphrases",
        languages=(tags[0], tags[1]) if tags else None,
        **{name: values[name] for name in _SWITCHES},
    )


async def start_export(page: Page, selection: Selection) -> None:
    if selection.batch:
        await ask_export_batch(page, selection.batch)
    else:
        await ask_export(page, selection.run, selection.collection)


async def ask_export(page: Page, run: Run | None, collection: str | None = None) -> None:
    """Offer to export one run, or with none those of a collection or of the whole corpus."""
    if run:
        await _ask(page, tr("Export"), _fields(page, f"run{run.id}", str(run.id)), export)
    else:
        await _ask(page, tr("Export"), _fields(page, "pairs", "", collection or ""), export)


async def ask_export_batch(page: Page, batch: Batch) -> None:
    def write(corpus: Corpus, options: ExportOptions, progress: Progress) -> str:
        return export(corpus, replace(options, runs=batch.ids), progress)

    title = tr("Export the whole of {name}", name=batch.name)
    await _ask(page, title, _fields(page, batch.name), write, without=("run", "collection"))


async def ask_export_versions(page: Page, chapters: Sequence["Chapter"]) -> None:
    from textalign.operations.versions.exporting import (
        ONLY_FOR_PAIRS,
        VERSION_FORMATS,
        export_versions,
    )

    await _ask(
        page,
        tr("Export the versions side by side"),
        _fields(page, "versions", formats=VERSION_FORMATS),
        lambda corpus, options, progress: export_versions(corpus, chapters, options, progress),
        without=("run", "collection", *ONLY_FOR_PAIRS),
    )


async def _ask(
    page: Page,
    title: str,
    fields: Sequence[Field],
    write: Callable[[Corpus, ExportOptions, Progress], str],
    without: Sequence[str] = (),
) -> None:
    """The fields named in `without` are not shown, and count as empty."""

    def read(values: Values) -> ExportOptions:
        return _options(dict.fromkeys(without, "") | values)

    def start(options: ExportOptions) -> None:
        page.shell.start_job(
            tr("Exporting"),
            lambda corpus, progress: write(corpus, options, progress),
            lambda summary: page.shell.page.say(summary),
        )

    async def confirm(options: ExportOptions) -> None:
        await confirm_replacing(page, options.paths, partial(start, options))

    shown = [field for field in fields if field.name not in without]
    await page.shell.ask(Form(title, shown, read), confirm)
