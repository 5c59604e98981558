"""The dialog that writes pairs to a file. It has every option of the export command."""

import re
from functools import partial

from textalign.errors import TextAlignError
from textalign.model.runs import Run
from textalign.operations.browsing import collections
from textalign.operations.exporting import FORMATS, ExportOptions, export
from textalign.wording import tr, translatable
from textalign_tui.dialogs.form import Field, Form, Values, number, typed_path
from textalign_tui.dialogs.saving import confirm_replacing
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection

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


def _fields(page: Page, run: Run | None, collection: str | None) -> list[Field]:
    stem = re.sub(r"\W+", "-", page.corpus.path.stem) + (f"-run{run.id}" if run else "-pairs")
    endings = tr("The ending sets the format: tsv csv xlsx jsonl tmx html beads txt")
    formats = {"": tr("by the ending")} | {name: name for name in FORMATS}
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
        Field("run", tr("Runs"), str(run.id) if run else "", hint=tr("all, or ids such as 1 3")),
        Field("collection", tr("Collection"), "" if run else collection or "", choices=among),
        Field("reviewer", tr("Reviewer"), hint=tr("everyone")),
        Field("min_confidence", tr("Least confidence"), hint=tr("any")),
        *(Field(name, tr(label), False) for name, label in _SWITCHES.items()),
        Field("links", tr("Write"), choices=contents),
        Field("format", tr("Format"), choices=formats),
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
    await ask_export(page, selection.run, selection.collection)


async def ask_export(page: Page, run: Run | None, collection: str | None = None) -> None:
    """Offer to export one run, or with none those of a collection or of the whole corpus."""

    def start(options: ExportOptions) -> None:
        page.shell.start_job(
            tr("Exporting"),
            lambda corpus, progress: export(corpus, options, progress),
            lambda summary: page.shell.page.say(summary),
        )

    async def confirm(options: ExportOptions) -> None:
        await confirm_replacing(page, options.paths, partial(start, options))

    await page.shell.ask(Form(tr("Export"), _fields(page, run, collection), _options), confirm)
