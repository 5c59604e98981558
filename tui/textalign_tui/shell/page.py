"""What every full screen has: a title, a status line, a footer and the common keys."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, ClassVar, Protocol, cast

from textual.app import ComposeResult
from textual.screen import Screen

from textalign.operations.opening import Corpus
from textalign.wording import tr, translatable, trn
from textalign_tui.shell.footer import KeyFooter
from textalign_tui.shell.jobs import Job, Work
from textalign_tui.shell.keys import Keymap, Shortcut, merged, shortcuts_in
from textalign_tui.shell.settings import Settings
from textalign_tui.widgets.bars import StatusBar, TitleBar
from textalign_tui.widgets.line_view import LineView

_FAR = 10**9

MOVING = translatable("Move around")
GENERAL = translatable("General")

COMMON_KEYS: Keymap = {
    MOVING: [
        Shortcut("j down", "move(1)", translatable("Move down")),
        Shortcut("k up", "move(-1)", translatable("Move up")),
        Shortcut("pagedown ctrl+d", "turn(1)", translatable("Move down a page")),
        Shortcut("pageup ctrl+u", "turn(-1)", translatable("Move up a page")),
        Shortcut("home", f"move({-_FAR})", translatable("Go to the start")),
        Shortcut("end", f"move({_FAR})", translatable("Go to the end")),
    ],
    GENERAL: [
        Shortcut(
            "C",
            "copy",
            translatable("Copy the text under the cursor"),
            translatable("copy"),
            minor=True,
        ),
        Shortcut(
            "ctrl+o",
            "app.open_waiting",
            translatable("Open what a job found after you had left its screen"),
            translatable("open result"),
            urgent=True,
        ),
        Shortcut("T", "app.toggle_dark", translatable("Switch between the light and dark themes")),
        Shortcut(
            "ctrl+l", "app.switch_language", translatable("Switch between English and Japanese")
        ),
        Shortcut(
            "ctrl+p",
            "app.command_palette",
            translatable("Find any action by name"),
            translatable("actions"),
            minor=True,
        ),
        Shortcut("escape", "escape", translatable("Cancel the running job, or go back")),
        Shortcut("q", "back", translatable("Go back"), translatable("back")),
        Shortcut("? f1", "help", translatable("List all keys"), translatable("help")),
        Shortcut("ctrl+q", "app.quit", translatable("Quit")),
    ],
}


class Shell(Protocol):
    """What a page may ask of the app. `TextAlignApp` describes each."""

    corpus: Corpus
    reviewer: str
    model: str | None
    settings: Settings
    waiting: list[Callable[[], "Page"]]

    @property
    def job(self) -> Job | None: ...

    @property
    def page(self) -> "Page": ...

    async def ask(self, dialog: Screen[Any], then: Callable[[Any], object]) -> None: ...

    def start_job(self, title: str, work: Work, then: Callable[[Any], object]) -> None: ...


class Part:
    """Some of a page's keys with their `action_` methods, kept in a class of their own."""

    KEYS: ClassVar[Keymap] = {}

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """Textual asks this of whatever it is about to run an action on."""
        return True


class Page(Screen[Any], inherit_bindings=False):
    """A subclass gives `body`, `show_heading` and `KEYS`, and makes each of its `PARTS`."""

    KEYS: ClassVar[Keymap] = {}
    PARTS: ClassVar[Sequence[type[Part]]] = ()
    LEGEND: ClassVar[Sequence[str]] = ()
    """`translatable` sentences for the help, on what the signs on the screen mean."""

    def __init_subclass__(cls) -> None:
        cls.BINDINGS = [shortcut.binding for shortcut in shortcuts_in(cls.keymap())]
        super().__init_subclass__(inherit_bindings=False)

    @classmethod
    def keymap(cls) -> Keymap:
        keymap = merged([*(part.KEYS for part in cls.PARTS), cls.KEYS, COMMON_KEYS])
        if cls.copied is not Page.copied:
            return keymap
        return {task: [s for s in keymap[task] if s.action != "copy"] for task in keymap}

    def __init__(self) -> None:
        super().__init__()
        self.parts: Sequence[Part] = ()
        self.heading = TitleBar()
        self.status = StatusBar()
        self._footer_keys = [key for key in shortcuts_in(self.keymap()) if key.footer]
        self.footer = KeyFooter(lambda: list(filter(self._is_offered, self._footer_keys)))

    @property
    def shell(self) -> Shell:
        return cast("Shell", self.app)

    @property
    def corpus(self) -> Corpus:
        return self.shell.corpus

    def compose(self) -> ComposeResult:
        yield self.heading
        yield from self.body()
        yield self.status
        yield self.footer

    def body(self) -> ComposeResult:
        """The widgets between the title and the status line."""
        raise NotImplementedError

    def show_heading(self) -> None:
        """Set the title. Also called when the language changes, to show all words afresh."""

    def offers(self, action: str) -> bool:
        """Whether the footer should list an action just now. Its key works either way."""
        return True

    def copied(self) -> str:
        """The text that `C` copies. A page without this method does not have that key."""
        raise NotImplementedError

    def _is_offered(self, shortcut: Shortcut) -> bool:
        if shortcut.action == "app.open_waiting":
            return bool(self.shell.waiting)
        return self.offers(shortcut.action)

    def catch_up(self) -> None:
        """Called when the corpus may have changed."""

    def save_place(self) -> None:
        """Called each second and on leaving, to record where the user is."""

    def owner_of(self, action: str) -> "Page | Part":
        """The page itself or the part that has the action's method."""
        method = f"action_{action.partition('(')[0]}"
        owners: list[Page | Part] = [self, *self.parts]
        return next((owner for owner in owners if hasattr(owner, method)), self)

    def say(self, message: str, *, error: bool = False) -> None:
        """Show a message in the status line until the next key."""
        self.status.say(message, error=error)

    def start_opening(
        self, title: str, work: Work, screen: Callable[[Any], "Page"], *, instead: bool = False
    ) -> None:
        """Run a job and open its result, or keep it for Ctrl+O if the user has gone on.

        With `instead`, the result takes this page's place.
        """

        async def finish(result: Any) -> None:
            if self.app.screen is self:
                await (self.app.switch_screen if instead else self.app.push_screen)(screen(result))
            else:
                self.shell.waiting.append(partial(screen, result))
                self.shell.page.say(tr("Finished: {job}. Ctrl+O opens it.", job=title))

        self.shell.start_job(title, work, finish)

    def on_screen_resume(self) -> None:
        self.footer.update()
        self.status.show_progress(self.shell.job.describe() if self.shell.job else "")

    def on_virtual_list_chosen(self) -> None:
        self.app.simulate_key("enter")

    def action_move(self, items: int) -> None:
        if isinstance(self.focused, LineView):
            self.focused.scroll_lines(items)

    def action_turn(self, direction: int) -> None:
        self.action_move(direction * max(1, (self.focused or self).size.height - 3))

    def action_copy(self) -> None:
        self.app.copy_to_clipboard(text := self.copied())
        self.say(trn("Copied {n:,} character.", "Copied {n:,} characters.", len(text)))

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
        from textalign_tui.shell.help import Help

        await self.app.push_screen(Help(self.keymap(), self.LEGEND))
