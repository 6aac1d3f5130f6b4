"""The Textual app. It only wires the screens to the terminal and to the solver process."""

import asyncio
import gc
import os
import signal
import sys
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import partial
from typing import ClassVar, TypeAlias, cast

from textual import events, work
from textual.app import App
from textual.binding import BindingType
from textual.driver import Driver
from textual.screen import Screen

from solvers import Result
from tui_tsp import keys
from tui_tsp.drawing import plot
from tui_tsp.drawing.glyphs import glyphs_named
from tui_tsp.screens.dashboard import Dashboard
from tui_tsp.screens.player_screen import PlayerScreen
from tui_tsp.terminal.driver import TerminalDriver
from tui_tsp.terminal.link import Link
from tui_tsp.themes import Palette
from tui_tsp.workspace import Workspace

Script: TypeAlias = Callable[[Dashboard], Awaitable[object]]

# Style classes, each from so many cells on. On the app, so that a new screen is laid out only once.
WIDTHS = {0: "-tiny", 30: "-narrow", 80: "-usual", 110: "-wide"}
HEIGHTS = {0: "-flat", 9: "-short", 22: "-medium", 32: "-tall"}
COLOUR_COUNTS: dict[str | None, int] = {"truecolor": 2**24, "256": 256}
LAST_WORDS_PATIENCE = 2.0  # seconds to wait for the best tour from a busy solver, on quitting


class TspApp(App[list[Result]]):
    """Exits with the results on screen."""

    TITLE = "tsp-tui"
    CSS_PATH = "app.tcss"
    ALLOW_SELECT = False  # Textual can crash on starting a selection in a dialog that is closing
    ENABLE_COMMAND_PALETTE = False  # the screens have their own
    BINDINGS: ClassVar[list[BindingType]] = keys.ALWAYS

    def __init__(
        self,
        workspace: Workspace,
        method: str,
        playing: bool = True,
        glyphs: str = "braille",
        theme: str = "dark",
        script: Script | None = None,
    ) -> None:
        self.link = Link()
        driver = partial(TerminalDriver, link=self.link, ascii_only=glyphs == "ascii")
        # With NO_COLOR, Textual would otherwise paint its own widgets in greys on black.
        super().__init__(cast(type[Driver], driver), ansi_color="NO_COLOR" in os.environ or None)
        self.workspace = workspace
        self.dashboard = Dashboard(workspace, method, playing)
        self._script = script
        self._asking_to_quit = False
        colours = 0 if self.no_color else COLOUR_COUNTS.get(self.console.color_system, 16)
        self.glyphs = glyphs_named(glyphs, coloured=bool(colours))
        self._palettes = {name: Palette(name == "dark", colours) for name in ("dark", "light")}
        for palette in self._palettes.values():
            self.register_theme(palette.theme())
        self.theme = theme
        self.animation_level = "none"  # each of their frames would cost a slow link dear

    @property
    def palette(self) -> Palette:
        return self._palettes["dark" if self.current_theme.dark else "light"]

    def link_has_room(self) -> bool:
        return self.link.has_room(time.perf_counter())

    def get_default_screen(self) -> Screen[None]:
        return self.dashboard

    def on_mount(self) -> None:
        host, loop = self.workspace.host, asyncio.get_running_loop()
        host.on_compiling = partial(loop.call_soon_threadsafe, self.call_later, self._update)
        host.on_death = partial(loop.call_soon_threadsafe, self.call_later, self._solver_died)
        self.app_resume_signal.subscribe(self, lambda _: self._repaint())
        if sys.platform != "win32" and not self.is_headless:
            for number in (signal.SIGTERM, signal.SIGINT):
                loop.add_signal_handler(number, partial(self.exit, return_code=128 + number))
        self.call_after_refresh(self._finish_loading)
        if self._script:
            self.run_worker(partial(self._script, self.dashboard))

    @work
    async def _finish_loading(self) -> None:
        await asyncio.to_thread(plot.figure)
        gc.freeze()  # full collections over all that is loaded would stall the animation
        self._update()

    def on_resize(self, event: events.Resize) -> None:
        classes: dict[str, bool] = {}
        for cells, steps in zip(event.size, (WIDTHS, HEIGHTS), strict=True):
            reached = max(start for start in steps if start <= cells)
            classes |= {name: start == reached for start, name in steps.items()}
        self.update_classes(classes)
        self._repaint()

    def _repaint(self) -> None:
        if isinstance(self._driver, TerminalDriver):
            self._driver.forget_screen()
            self.screen.refresh()

    def _players(self) -> list[PlayerScreen[object]]:
        return [screen for screen in self.screen_stack if isinstance(screen, PlayerScreen)]

    def _update(self) -> None:
        for screen in self._players():
            screen.update()

    def _solver_died(self) -> None:
        self.notify("The solver process died. It starts again with the next run.", severity="error")
        for screen in self._players():
            screen.solver_died()

    def action_other_theme(self) -> None:
        self.theme = "light" if self.current_theme.dark else "dark"

    async def action_quit(self) -> None:
        self._quit()

    @work
    async def _quit(self) -> None:
        """Unsaved edits are asked about once: quitting again during the question is a yes."""
        if self.workspace.draft.unsaved and not self._asking_to_quit:
            from tui_tsp.dialogs.questions import may_drop_edits

            self._asking_to_quit = True
            sure = await may_drop_edits(self)
            self._asking_to_quit = False
            if not sure:
                return
        results: list[Result] = []
        screen = self._players()[-1]
        failed = self.workspace.quit_when_done and screen.player.failure
        patience = 0.1 if self.workspace.host.compiling else LAST_WORDS_PATIENCE
        with suppress(TimeoutError):
            async with asyncio.timeout(patience):
                results = await screen.results()
        self.exit(results, return_code=int(bool(failed)))
