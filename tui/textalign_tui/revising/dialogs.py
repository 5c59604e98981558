"""The dialogs that take a new edition of a document, and a colleague's copy of the corpus."""

from textalign.errors import TextAlignError
from textalign.operations import revising
from textalign.operations.browsing import load_document
from textalign.operations.disagreements import count_unsettled
from textalign.operations.importing import ImportOptions
from textalign.operations.merging import Merged, merge_corpus
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import tr, trn
from textalign_tui.dialogs.form import Field, Form, Values, typed_path
from textalign_tui.revising.disagreements import open_disagreements
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection


async def ask_revise(page: Page, selection: Selection) -> None:
    page.corpus.require_writable()
    if not selection.documents:
        raise TextAlignError(tr("Nothing is under the cursor."))
    document = load_document(page.corpus, selection.documents[0])
    fields = [
        Field("file", tr("File"), hint=tr("the new edition")),
        Field("encoding", tr("Encoding"), hint=tr("detected")),
    ]
    if document.revision:
        fields.append(
            Field(
                "restore",
                tr("As imported"),
                False,
                about=tr("Go back to the text as it was imported."),
            )
        )

    def start(values: Values) -> None:
        if bool(values["file"]) == bool(values.get("restore")):
            raise TextAlignError(tr("Give the file of the new edition."), option="file")
        file = typed_path(values["file"]) if values["file"] else None
        options = ImportOptions(encoding=values["encoding"] or None)

        def work(corpus: Corpus, progress: Progress) -> revising.Plan | None:
            edition = revising.edition_of(corpus, document, file, options, progress)
            return revising.plan_edition(corpus, document, edition, page.shell.model, progress)

        page.shell.start_job(tr("Comparing the editions"), work, confirm)

    async def confirm(plan: revising.Plan | None) -> None:
        if not plan:
            page.say(tr("{name} has this text already.", name=document.label))
            return

        def take(_: Values) -> None:
            page.shell.start_job(
                tr("Saving"),
                lambda corpus, _: revising.take_edition(corpus, plan, page.shell.reviewer),
                lambda _: page.shell.page.say(tr("Saved.")),
            )

        question = Form(tr("Take this edition?"), [], text="\n".join(revising.describe(plan)))
        await page.shell.ask(question, take)

    await page.shell.ask(Form(tr("Revise {name}", name=document.label), fields), start)


async def ask_merge(page: Page, selection: Selection) -> None:
    page.corpus.require_writable()
    fields = [
        Field("other", tr("Corpus"), hint=tr("a colleague's copy, which is only read")),
        Field(
            "reviewer",
            tr("Reviewer"),
            hint=tr("optional"),
            about=tr("Whose work that copy holds under the default name."),
        ),
    ]

    def start(values: Values) -> None:
        if not values["other"]:
            raise TextAlignError(tr("Give the file of the other corpus."), option="other")

        def work(corpus: Corpus, progress: Progress) -> tuple[Merged, int]:
            other, reviewer = typed_path(values["other"]), values["reviewer"] or None
            merged = merge_corpus(
                corpus, other, progress, reviewer=reviewer, model=page.shell.model
            )
            return merged, count_unsettled(corpus, progress)

        page.shell.start_job(tr("Merging"), work, report)

    async def report(outcome: tuple[Merged, int]) -> None:
        merged, unsettled = outcome
        page.shell.page.catch_up()
        lines = list(merged.lines)
        if unsettled:
            lines.append(
                trn(
                    "Reviewers disagree in {n:,} place. Enter opens it.",
                    "Reviewers disagree in {n:,} places. Enter opens them.",
                    unsettled,
                )
            )
        await page.shell.ask(
            Form(tr("Merged"), [], text="\n".join(lines)),
            lambda _: unsettled and open_disagreements(page.shell.page, selection),
        )

    await page.shell.ask(Form(tr("Merge another corpus"), fields), start)
