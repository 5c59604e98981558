"""The command palette's entries: the actions of the page under it."""

from collections.abc import Callable
from functools import partial
from typing import Any

from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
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

    def _line(self, shortcut: Shortcut, description: Content) -> Content:
        """With the key first, so that the palette teaches it."""
        key = shortcut.keys and shortcut.first_key
        line = Content.assemble((key.ljust(9), "$text-accent"), description.stylize("not bold"))
        return line.truncate(self.app.size.width - 6, ellipsis=True)

    async def discover(self) -> Hits:
        for shortcut in self._shortcuts():
            line = self._line(shortcut, Content(tr(shortcut.description)))
            yield DiscoveryHit(line, self._command(shortcut))

    async def search(self, query: str) -> Hits:
        matcher, catalogues = self.matcher(query), [catalogue(code) for code in LANGUAGES]
        for shortcut in self._shortcuts():
            wordings = [messages.gettext(shortcut.description) for messages in catalogues]
            if score := max(map(matcher.match, wordings)):
                shown = matcher.highlight(tr(shortcut.description))
                yield Hit(score, self._line(shortcut, shown), self._command(shortcut))


class Palette(CommandPalette):
    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual crashes if it pages through a list that has been filled but not yet laid out."""
        if action == "command_list" and parameters in (("page_up",), ("page_down",)):
            return bool(self.query_one(CommandList).scrollable_content_region)
        return True
