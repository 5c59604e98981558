"""The app: the open corpus, the running jobs, and how refusals reach the user."""

import asyncio
import inspect
import sys
from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial
from threading import Thread
from typing import Any, ClassVar, cast

from textual import events
from textual.actions import ActionParseResult
from textual.app import App
from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen

from textalign import wording
from textalign.errors import Cancelled, TextAlignError
from textalign.model.verdicts import DEFAULT_REVIEWER
from textalign.operations.opening import Busy, Corpus
from textalign.wording import tr
from textalign_tui.shell.dialog import Dialog
from textalign_tui.shell.jobs import Job, Work
from textalign_tui.shell.page import Page
from textalign_tui.shell.settings import Settings
from textalign_tui.shell.themes import DARK, LIGHT
from textalign_tui.widgets.line_view import LineView


class TextAlignApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "textalign-tui"
    ALLOW_SELECT: ClassVar = False

    def __init__(
        self,
        corpus: Corpus,
        first_page: Callable[[], Page],
        reviewer: str = DEFAULT_REVIEWER,
        model: str | None = None,
        settings: Settings | None = None,
        *,
        is_verified: bool = True,
    ) -> None:
        """`corpus` should wait only briefly for a lock: the app waits instead, and says so.

        Unless it `is_verified`, it is checked for damage once the first page is up.
        """
        super().__init__()
        self.corpus = corpus
        self.reviewer = reviewer
        self.model = model
        self.settings = settings or Settings()
        self.jobs: list[Job] = []
        self.waiting: list[Callable[[], Page]] = []
        """Pages of results whose jobs ended after the user had gone elsewhere."""
        self._first_page = first_page
        self._is_verified = is_verified
        self._give_up = False
        self._answered: Dialog | None = None
        """The dialog whose answer is being acted on."""
        self._outside_changes = corpus.outside_changes
        self.register_theme(LIGHT)
        if (theme := self.settings.get("theme", "")) in self.available_themes:
            self.theme = theme
        # A job's Python code holds the GIL this long, by default 5 ms, each time that drawing asks
        # for it. benchmarks/timing_tricks.py measures the keys without this line.
        sys.setswitchinterval(0.0002)

    def get_default_screen(self) -> Screen[None]:
        return self._first_page()

    def on_mount(self) -> None:
        self.set_interval(1, self._keep_up)
        self._job_timer = self.set_interval(0.5, self._show_job, pause=True)
        self.watch(self, "theme", partial(self.settings.remember, "theme"), init=False)
        if not self._is_verified:
            self.set_timer(1, Thread(target=self._verify, daemon=True).start)

    def _verify(self) -> None:
        """Read a large corpus through for damage. As a daemon, this never holds up quitting."""
        try:
            with Corpus(self.corpus.path, verify=False) as corpus:
                corpus.verify()
        except TextAlignError as error:
            self.post_message(events.Callback(partial(self._refuse, error, None)))

    def on_unmount(self) -> None:
        for job in self.jobs:
            job.cancel()

    @property
    def job(self) -> Job | None:
        """The latest job, which the status line shows and Esc cancels."""
        return self.jobs[-1] if self.jobs else None

    @property
    def page(self) -> Page:
        """The page on top, or under the dialog that is."""
        return next(screen for screen in reversed(self.screen_stack) if isinstance(screen, Page))

    async def action_quit(self) -> None:
        self.page.save_place()
        self.exit()

    async def action_open_waiting(self) -> None:
        if not self.waiting:
            raise TextAlignError(tr("No result is waiting."))
        self.page.save_place()
        await self.push_screen(self.waiting.pop()())

    def action_toggle_dark(self) -> None:
        self.theme = LIGHT.name if self.current_theme.dark else DARK

    def action_switch_language(self) -> None:
        language = "en" if wording.language() == "ja" else "ja"
        wording.set_language(language)
        self.settings.remember("language", language)
        for screen in self.screen_stack:
            for view in screen.query(LineView):
                view.translate()
            if isinstance(screen, Page):
                screen.show_heading()

    async def action_command_palette(self) -> None:  # type: ignore[override]
        """Waits until the palette is built, because a key that reaches it sooner crashes it."""
        from textalign_tui.shell.palette import Actions, Palette

        if self.screen is self.page:
            await self.push_screen(Palette([Actions], placeholder=tr("Find an action")))

    def _keep_up(self) -> None:
        """Show other programs' work, and leave the file whole for whoever copies it now."""
        if not self.screen_stack:
            return
        try:
            self.page.save_place()
            changes = self.corpus.outside_changes
            if changes != self._outside_changes and self.screen is self.page:
                self._outside_changes = changes
                self.page.catch_up()
        except TextAlignError as error:
            self.page.say(str(error), error=True)
        self.corpus.checkpoint()

    async def run_action(
        self,
        action: "str | ActionParseResult",
        default_namespace: DOMNode | None = None,
        namespaces: Mapping[str, DOMNode] | None = None,
    ) -> bool:
        if self.screen is self.page:
            self.page.say("")
        if self.jobs:
            # Draw the progress in this key's frame. A frame of its own would delay the next key.
            self._job_timer.reset()
            self._show_job()
        if isinstance(default_namespace, Page) and isinstance(action, str):
            default_namespace = cast("DOMNode", default_namespace.owner_of(action))
        act = partial(super().run_action, action, default_namespace, namespaces)
        return await self.attempt(act) is not False

    async def attempt(self, act: Callable[[], object], dialog: Dialog | None = None) -> object:
        """Do something, and show its refusal if it gives one. `dialog` is the one that led to it.

        While another job holds the write lock, this waits in the app's own queue, so that the keys
        pressed meanwhile stay in order behind it.
        """
        self._give_up = False
        while True:
            self._answered = dialog
            try:
                result = act()
                return await result if inspect.isawaitable(result) else result
            except Busy as error:
                if self._give_up:
                    self.page.say(tr("Not saved. {reason}", reason=error), error=True)
                    return None
                self.page.say(
                    tr("Waiting for another job to save. Your keys are kept; Esc gives up.")
                )
                await asyncio.sleep(0.05)
                self.page.say("")
            except (TextAlignError, OSError) as error:
                # The refusal may be that another window has changed what is on the screen.
                with suppress(TextAlignError):
                    self.page.catch_up()
                await self._refuse(error, dialog)
                return None
            finally:
                self._answered = None
                if self.screen_stack:
                    self.page.footer.update()

    async def _refuse(self, error: Exception, dialog: Dialog | None) -> None:
        """Go back to the dialog's field if the refusal names one, or else use the status line."""
        if dialog and isinstance(error, TextAlignError) and (again := dialog.reopened(error)):
            await self.ask(again, dialog.then)
        else:
            self.page.say(str(error), error=not isinstance(error, Cancelled))

    def post_message(self, message: Message) -> bool:
        if isinstance(message, events.Key):
            # The queue stands still during a wait, so the keys that end one are noticed here.
            self._give_up |= message.key in ("escape", "ctrl+q")
            for job in self.jobs:
                job.give_way()
        return super().post_message(message)

    async def ask(self, dialog: Screen[Any], then: Callable[[Any], object]) -> None:
        """Open a dialog, and pass its answer to `then` unless it was cancelled."""
        origin = dialog if isinstance(dialog, Dialog) else None
        if origin:
            origin.then = then

        async def answered(answer: Any) -> None:
            if answer is not None:
                await self.attempt(partial(then, answer), origin)

        await self.push_screen(dialog, answered)

    def start_job(self, title: str, work: Work, then: Callable[[Any], object]) -> None:
        """Run `work` in a thread, and pass its result to `then` on the app's own thread."""
        if any(job.title == title for job in self.jobs):
            raise TextAlignError(
                tr("Still running: {job}. Wait, or cancel it with Esc.", job=title)
            )
        self.jobs.append(job := Job(title, work))
        ended = partial(self._job_ended, job, then, self._answered, self.page)

        def run() -> None:
            job.run(self.corpus.path)
            self.post_message(events.Callback(ended))

        self.run_worker(run, description="job", group="job", thread=True)
        self._job_timer.resume()
        self._show_job()

    def _show_job(self) -> None:
        if self.screen_stack:
            self.page.status.show_progress(self.job.describe() if self.job else "")

    async def _job_ended(
        self, job: Job, then: Callable[[Any], object], dialog: Dialog | None, page: Page
    ) -> None:
        self.jobs.remove(job)
        if not self.jobs:
            self._job_timer.pause()
        self._show_job()
        if job.error:
            # A dialog must not open under the fingers of someone who has gone on to other work.
            await self._refuse(
                job.error, dialog if job.is_watched and self.screen is page else None
            )
        else:
            await self.attempt(partial(then, job.result))
