"""Opening a run on the screen that suits it."""

from textalign.errors import TextAlignError
from textalign.store.runs import Run
from textalign_tui.screens.page import Page


def screen_for(page: Page, run: Run) -> Page:
    corpus, reviewer = page.corpus, page.shell.reviewer
    if not run.finished:
        raise TextAlignError(
            "This scan was stopped. Start it again with the same settings to resume."
        )
    if run.kind == "scan":
        from textalign_tui.screens.matches import MatchesScreen

        return MatchesScreen(corpus, run, reviewer)
    from textalign.review.workbench import Workbench
    from textalign_tui.screens.correcting import CorrectingScreen

    return CorrectingScreen(Workbench(corpus, run, reviewer))
