"""The app: the open corpus, the running jobs, and how refusals reach the user."""

import asyncio
import inspect
import sys
from collections.abc import Callable, Iterable, Mapping
from functools import partial
from typing import Any, ClassVar

from textual import events
from textual.actions import ActionParseResult
from textual.app import App, SystemCommand
from textual.dom import DOMNode
from textual.message import Message
from textual.screen import Screen

from textalign.errors import Cancelled, TextAlignError
from textalign.model.verdicts import DEFAULT_REVIEWER
from textalign.store.corpus import Busy, Corpus
from textalign_tui.jobs import Job, Work
from textalign_tui.keys import documented
from textalign_tui.screens.library import LibraryScreen
from textalign_tui.screens.page import Page


class TextAlignApp(App[None]):
    CSS_PATH = "app.tcss"
    TITLE = "textalign-tui"
    ALLOW_SELECT: ClassVar = False

    def __init__(
        self, corpus: Corpus, reviewer: str = DEFAULT_REVIEWER, model: str | None = None
    ) -> None:
        """`corpus` should have little patience: the app does the waiting, where it can be seen."""
        super().__init__()
        self.corpus = corpus
        self.reviewer = reviewer
        self.model = model
        self.jobs: list[Job] = []
        self._give_up = False
        self._outside_changes = corpus.outside_changes
        # A job's Python code holds the GIL this long each time that the screen asks for it.
        sys.setswitchinterval(0.0002)

    def get_default_screen(self) -> Screen[None]:
        self.library = LibraryScreen()
        return self.library

    def on_mount(self) -> None:
        self.set_interval(1, self._keep_up)
        self._job_timer = self.set_interval(0.5, self._show_job, pause=True)

    def on_unmount(self) -> None:
        for job in self.jobs:
            job.cancel()

    @property
    def job(self) -> Job | None:
        """The latest, which the status line shows and Esc cancels."""
        return self.jobs[-1] if self.jobs else None

    @property
    def page(self) -> Page:
        """The screen on top, or under the dialog that is."""
        return next(screen for screen in reversed(self.screen_stack) if isinstance(screen, Page))

    async def action_quit(self) -> None:
        self.page.save_place()
        self.exit()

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
            # In the key's own frame: a frame for the progress alone would hold up the next key's.
            self._job_timer.reset()
            self._show_job()
        act = partial(super().run_action, action, default_namespace, namespaces)
        return await self.attempt(act) is not False

    async def attempt(self, act: Callable[[], object]) -> object:
        """Do something, and show its refusal if it gives one.

        While another job holds the write lock, this waits in the app's own queue, so that the keys
        pressed meanwhile stay in order behind it.
        """
        self._give_up = False
        while True:
            try:
                result = act()
                return await result if inspect.isawaitable(result) else result
            except Busy as error:
                if self._give_up:
                    self.page.say(f"Not saved. {error}", error=True)
                    return None
                self.page.say("Waiting for another job to save. Your keys are kept; Esc gives up.")
                await asyncio.sleep(0.05)
                self.page.say("")
            except (TextAlignError, OSError) as error:
                self.page.say(str(error), error=True)
                return None

    def post_message(self, message: Message) -> bool:
        if isinstance(message, events.Key):
            # The queue stands still during a wait, so the keys that end one are noticed here.
            self._give_up |= message.key in ("escape", "ctrl+q")
            for job in self.jobs:
                job.give_way()
        return super().post_message(message)

    async def ask(self, dialog: Screen[Any], then: Callable[[Any], object]) -> None:
        """Open a dialog, and pass its answer on unless it was cancelled."""

        async def answered(answer: Any) -> None:
            if answer is not None:
                await self.attempt(partial(then, answer))

        await self.push_screen(dialog, answered)

    def start_job(self, title: str, work: Work, then: Callable[[Any], object]) -> None:
        """Run `work` in a thread, and pass its result to `then` on the app's own."""
        if any(job.title == title for job in self.jobs):
            raise TextAlignError(f"{title} is still running. Wait, or cancel it with Esc.")
        self.jobs.append(job := Job(title, work, then))

        def run() -> None:
            job.run(self.corpus.path)
            self.post_message(Job.Ended(job))

        self.run_worker(run, description="job", group="job", thread=True)
        self._job_timer.resume()
        self._show_job()

    def _show_job(self) -> None:
        if self.screen_stack:
            self.page.status.show_job(self.job)

    async def on_job_ended(self, event: Job.Ended) -> None:
        self.jobs.remove(job := event.job)
        if not self.jobs:
            self._job_timer.pause()
        self._show_job()
        if job.error:
            self.page.say(str(job.error), error=not isinstance(job.error, Cancelled))
        else:
            await self.attempt(partial(job.then, job.result))

    def get_system_commands(self, screen: Screen[Any]) -> Iterable[SystemCommand]:
        for binding in documented(type(screen)):
            act = partial(self.run_action, binding.action, screen)
            yield SystemCommand(binding.tooltip, f"Key: {binding.id}", act)
        yield SystemCommand("Choose a theme", "", self.action_change_theme)
