"""Driving the app with Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager
from time import monotonic

from textalign.store.corpus import Corpus
from textalign_tui.library.screen import LibraryScreen
from textalign_tui.shell.app import TextAlignApp

PATIENCE = 180
"""Seconds: enough for a slow machine to compile the kernels."""


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.page

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def footer(self):
        return self.text.splitlines()[-1]

    def text_in_style(self, wanted):
        lines = self.app.screen._compositor.render_strips()
        return "".join(text for line in lines for text, style, _ in line if style and wanted(style))

    async def press(self, *keys):
        """Press keys, and wait for any job that they start."""
        for key in keys:
            await self.pilot.press(key)
            await self.until(lambda: not self.app.jobs or self.app.return_code)
        await self.pilot.pause()

    async def type(self, text):
        await self.pilot.press(*text)

    async def until(self, condition):
        deadline = monotonic() + PATIENCE
        while not condition():
            assert monotonic() < deadline, f"It never happened. The screen:\n{self.text}"
            await asyncio.sleep(0.02)


@asynccontextmanager
async def driving(path, size=(80, 24), **options):
    with Corpus(path, create=True, patience=0.02) as corpus:
        async with TextAlignApp(corpus, LibraryScreen, **options).run_test(size=size) as pilot:
            await pilot.pause()
            yield Driver(pilot)
