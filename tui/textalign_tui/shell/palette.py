"""The command palette's entries: the actions of the page under it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.command import DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from textalign.wording import LANGUAGES, catalogue, tr, translatable
from textalign_tui.shell.keys import Shortcut, shortcuts_in
from textalign_tui.shell.page import Page


class Actions(Provider):
    """Finds an action by its description in either language, and shows it in the user's."""

    def _shortcuts(self) -> list[Shortcut]:
        if not isinstance(self.screen, Page):
            return []
        theme = Shortcut("", "app.change_theme", translatable("Choose a theme"))
        return [*shortcuts_in(self.screen.keymap()), theme]

    def _command(self, shortcut: Shortcut) -> Callable[[], Any]:
        return partial(self.app.run_action, shortcut.action, self.screen)

    @staticmethod
    def _help(shortcut: Shortcut) -> str:
        return shortcut.keys and tr("Key: {keys}", keys=shortcut.keys)

    async def discover(self) -> Hits:
        for shortcut in self._shortcuts():
            yield DiscoveryHit(
                Content(tr(shortcut.description)),
                self._command(shortcut),
                help=self._help(shortcut),
            )

    async def search(self, query: str) -> Hits:
        matcher, catalogues = self.matcher(query), [catalogue(code) for code in LANGUAGES]
        for shortcut in self._shortcuts():
            wordings = [messages.gettext(shortcut.description) for messages in catalogues]
            if score := max(map(matcher.match, wordings)):
                shown = matcher.highlight(tr(shortcut.description))
                yield Hit(score, shown, self._command(shortcut), help=self._help(shortcut))
