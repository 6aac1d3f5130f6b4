"""The real app under Textual's pilot, with a real solver process behind it."""

import asyncio
import re
import time
from contextlib import asynccontextmanager

from tests.terminal import PATIENCE
from tui_tsp.app import TspApp
from tui_tsp.playback.speed import Speed
from tui_tsp.source import Source
from tui_tsp.workspace import Workspace


class Viewer:
    """Someone at the keyboard."""

    def __init__(self, pilot):
        self.pilot, self.app = pilot, pilot.app

    @property
    def text(self):
        return "\n".join(strip.text for strip in self.app.screen._compositor.render_strips())

    @property
    def lane(self):
        return self.app.screen.player.lanes[0]

    async def press(self, *keys):
        await self.pilot.press(*keys)

    async def until(self, happened):
        deadline = time.perf_counter() + PATIENCE
        while not happened():
            assert time.perf_counter() < deadline, f"still waiting, with this screen:\n{self.text}"
            assert self.app.is_running, "the app has ended"
            await asyncio.sleep(0.01)

    async def sees(self, pattern):
        await self.until(lambda: re.search(pattern, self.text))

    async def state(self, word):
        await self.sees(rf"\A *{word} ")

    async def settled(self):
        """Until the moment that was asked for is on screen."""
        await self.until(lambda: all(lane.arrived for lane in self.app.screen.player.lanes))
        await self.pilot.pause()


@asynccontextmanager
async def watching(host, source="usa:20", method="ring", speed="max", size=(100, 30), **options):
    given = Source(str(source))
    workspace = Workspace(host, given, given.load(), speed=Speed.parse(speed))
    try:
        async with TspApp(workspace, method, **options).run_test(
            size=size, notifications=True
        ) as pilot:
            yield Viewer(pilot)
    finally:
        host.on_compiling = host.on_death = lambda: None
