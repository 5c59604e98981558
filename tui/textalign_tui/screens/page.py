"""What every full screen has: a title, a status line, the footer and the common keys."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, ClassVar, cast

from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Footer

from textalign.store.corpus import Corpus
from textalign_tui.jobs import Work
from textalign_tui.keys import key
from textalign_tui.widgets.bars import StatusBar, TitleBar

if TYPE_CHECKING:
    from textalign_tui.app import TextAlignApp

FAR = 10**9


class Page(Screen[Any], inherit_bindings=False):
    HINT: ClassVar[str] = ""
    """What the signs on the screen mean, for the help."""

    BINDINGS: ClassVar = [
        key("j down", "move(1)", "Move down"),
        key("k up", "move(-1)", "Move up"),
        key("pagedown ctrl+d", "turn(1)", "Move down a page"),
        key("pageup ctrl+u", "turn(-1)", "Move up a page"),
        key("home", f"move({-FAR})", "Go to the start"),
        key("end", f"move({FAR})", "Go to the end"),
        key("T", "theme", "Switch between the light and dark themes"),
        key("escape", "escape", "Cancel the running job, or go back"),
        key("q", "back", "Go back, or quit from the Library", "back"),
        key("? f1", "help", "List all keys", "help"),
    ]

    def __init__(self) -> None:
        super().__init__()
        self.heading = TitleBar()
        self.status = StatusBar()

    @property
    def shell(self) -> "TextAlignApp":
        return cast("TextAlignApp", self.app)

    @property
    def corpus(self) -> Corpus:
        return self.shell.corpus

    def compose(self) -> ComposeResult:
        yield self.heading
        yield from self.body()
        yield self.status
        yield Footer(compact=True, show_command_palette=False)

    def body(self) -> ComposeResult:
        raise NotImplementedError

    def action_move(self, items: int) -> None:
        raise NotImplementedError

    def catch_up(self) -> None:
        """The corpus may have changed."""

    def save_place(self) -> None:
        """Record where the user is, if that is worth coming back to."""

    def say(self, message: str, *, error: bool = False) -> None:
        self.status.say(message, error=error)

    def start_opening(self, title: str, work: Work, screen: Callable[[Any], "Page"]) -> None:
        """Run a job and open its result, unless the user has gone on to something else."""

        async def finish(result: Any) -> None:
            if self.app.screen is self:
                await self.app.push_screen(screen(result))
            else:
                self.shell.page.say(f"{title} has finished.")

        self.shell.start_job(title, work, finish)

    def on_screen_resume(self) -> None:
        self.status.show_job(self.shell.job)

    def action_turn(self, direction: int) -> None:
        self.action_move(direction * max(1, (self.focused or self).size.height - 3))

    def action_theme(self) -> None:
        self.app.theme = "textual-light" if self.app.current_theme.dark else "textual-dark"

    async def action_escape(self) -> None:
        if self.shell.job:
            self.shell.job.cancel()
        elif len(self.app.screen_stack) > 1:
            await self.action_back()

    async def action_back(self) -> None:
        self.save_place()
        await self.app.pop_screen()
        self.shell.page.catch_up()

    async def action_help(self) -> None:
        from textalign_tui.screens.help import HelpScreen

        await self.app.push_screen(HelpScreen(type(self)))
