"""The dialog that starts a concordance."""

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING

from textalign.errors import Cancelled, TextAlignError
from textalign.model.concordance import Search
from textalign.model.runs import AlignmentRun
from textalign.operations.browsing import all_runs, collections
from textalign.operations.opening import Corpus
from textalign.progress import Progress
from textalign.wording import tr
from textalign_tui.dialogs.form import Field, Form, Values
from textalign_tui.shell.page import Page
from textalign_tui.shell.selection import Selection
from textalign_tui.widgets.latest_task import LatestTask

if TYPE_CHECKING:
    from textalign_tui.concordance.view import Arranged


async def ask_concordance(page: Page, selection: Selection) -> None:
    run_id = selection.run.id if isinstance(selection.run, AlignmentRun) else None
    collection = None if selection.run else selection.collection
    await ask_search(page, Search("", "text", collection, run_id, page.shell.reviewer))


async def ask_search(page: Page, last: Search) -> None:
    corpus = page.corpus
    places: dict[str, tuple[str, str | None, int | None]] = {"": (tr("all documents"), None, None)}
    places |= {f"collection {name}": (name, name, None) for name in collections(corpus)}
    places |= {
        f"run {run.id}": (tr("run {id}: {name}", id=run.id, name=run.name), None, run.id)
        for run in all_runs(corpus)
        if isinstance(run, AlignmentRun)
    }
    place = next((k for k, v in places.items() if v[1:] == (last.collection, last.run_id)), "")
    matchings = {
        "text": tr("any spelling"),
        "lemma": tr("lemma"),
        "regex": tr("regular expression"),
    }
    fields = [
        Field("query", tr("Find"), last.query, hint=tr("a word, phrase or pattern")),
        Field("matching", tr("Match by"), last.matching, matchings),
        Field(
            "place",
            tr("In"),
            place,
            {key: label for key, (label, _, _) in places.items()},
            about=tr("Left and right choose. In a run, each hit comes with its translation."),
        ),
    ]

    def read(values: Values) -> Search:
        _, collection, run_id = places[values["place"]]
        return Search(values["query"], values["matching"], collection, run_id, last.reviewer)

    def start(search: Search) -> None:
        title = tr("Searching for {query}", query=search.query[:20])
        page.start_opening(title, partial(_search, search), partial(_screen, search))

    def get_ready(progress: Progress) -> None:
        from textalign.operations.concordance.searching import prepare

        with Corpus(corpus.path, verify=False) as own:
            prepare(own, last, progress)
        import_module("textalign_tui.concordance.screen")

    await page.shell.ask(Form(tr("Concordance"), fields, read), start)
    # The texts and the screen's code are loaded while the query is typed.
    LatestTask(page).run(get_ready, lambda _: None)


def _search(search: Search, corpus: Corpus, progress: Progress) -> "Arranged":
    from textalign.operations.concordance.searching import concord
    from textalign_tui.concordance.view import View, arrange

    try:
        found = concord(corpus, search, progress)
    except Cancelled:
        raise
    except TextAlignError as error:
        raise TextAlignError(str(error), option="query") from error
    return arrange(found, View(found.fields[0]), progress)


def _screen(search: Search, arranged: "Arranged") -> Page:
    from textalign_tui.concordance.screen import ConcordanceScreen

    return ConcordanceScreen(arranged, partial(ask_search, last=search))
