"""Driving the app with Textual's pilot."""

import asyncio
from contextlib import asynccontextmanager

from textalign.store.corpus import Corpus
from textalign_tui.app import TextAlignApp


class Driver:
    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def page(self):
        return self.app.page

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    async def press(self, *keys):
        """Press keys, and wait for any job that they start."""
        for key in keys:
            await self.pilot.press(key)
            await self.until(lambda: not self.app.jobs)
        await self.pilot.pause()

    async def type(self, text):
        await self.pilot.press(*text)

    async def until(self, condition):
        async with asyncio.timeout(180):
            while not condition():
                await asyncio.sleep(0.02)


@asynccontextmanager
async def driving(path, size=(80, 24), **options):
    with Corpus(path, create=True, patience=0.02) as corpus:
        async with TextAlignApp(corpus, **options).run_test(size=size) as pilot:
            await pilot.pause()
            yield Driver(pilot)
