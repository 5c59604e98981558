"""The keys that find a row or passage by its text or number."""

from itertools import chain
from typing import ClassVar

from textalign.errors import TextAlignError
from textalign.operations.reviewing import finder
from textalign.wording import tr, translatable
from textalign_tui.dialogs.form import Field, Form, number, prompt
from textalign_tui.reviewing.cursor import ReviewCursor
from textalign_tui.shell.keys import Shortcut
from textalign_tui.shell.page import Page, Part

FINDING = translatable("Find")


class Searching(Part):
    KEYS: ClassVar = {
        FINDING: [
            Shortcut(
                "/",
                "search",
                translatable("Search the texts and notes"),
                translatable("search"),
                minor=True,
            ),
            Shortcut(
                ".", "search_on(1)", translatable("Go to the next place that the search finds")
            ),
            Shortcut(
                ",", "search_on(-1)", translatable("Go to the previous place that the search finds")
            ),
            Shortcut(":", "go_to", translatable("Go to a number")),
        ]
    }

    def __init__(self, page: Page, cursor: ReviewCursor) -> None:
        self._page, self._cursor = page, cursor
        self._query = ""

    async def action_search(self) -> None:
        def search(query: str) -> None:
            self._query = query
            self.action_search_on(1)

        await self._page.shell.ask(prompt(tr("Search"), tr("Find"), self._query), search)

    def action_search_on(self, direction: int) -> None:
        if not self._query:
            raise TextAlignError(tr("Press / to search."))
        here, count = self._cursor.index, len(self._cursor.review.keys)
        forward = chain(range(here + 1, count), range(here + 1))
        backward = chain(reversed(range(here)), reversed(range(here, count)))
        holds = finder(self._query)
        for index in forward if direction > 0 else backward:
            if holds(self._cursor.searched_text(index)):
                self._cursor.go(index)
                self._page.say(
                    tr(
                        "Found {query}. Press . for the next, and , for the one before.",
                        query=self._query,
                    )
                )
                return
        raise TextAlignError(tr("{query} was not found.", query=self._query))

    async def action_go_to(self) -> None:
        count = len(self._cursor.review.keys)
        form = Form(
            tr("Go to"),
            [Field("number", tr("Number"), hint=tr("1 to {last}", last=count))],
            lambda values: int(number(values, "number", 1, count)),
        )
        await self._page.shell.ask(form, self._cursor.go_to_number)
