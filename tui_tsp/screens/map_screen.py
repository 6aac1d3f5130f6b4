"""A screen with maps on it: its frame of status and footer, and the keys that move the view."""

from collections.abc import Iterable
from dataclasses import replace
from pathlib import PurePath
from typing import ClassVar, TypeVar

from textual import work
from textual.app import ComposeResult
from textual.screen import Screen
from textual.widgets import Static

from cities import Problem
from solvers.method import Method
from tui_tsp import keys, phrases
from tui_tsp.drawing.canvas import shortened
from tui_tsp.drawing.inks import Ink
from tui_tsp.drawing.viewport import Viewport
from tui_tsp.screens.closing import ClosesOnce, Outcome
from tui_tsp.widgets.lines import Caption, Fact, KeyBar, StatusLine
from tui_tsp.widgets.map_view import MapView
from tui_tsp.workspace import Workspace

Answer = TypeVar("Answer")

ZOOM_STEP = 1.6
PAN_SHARE = 0.125  # of the view


class MapScreen(ClosesOnce[Outcome]):
    KEYS: ClassVar[dict[str, list[keys.Key]]]
    AUTO_FOCUS = ""

    def __init__(self, workspace: Workspace) -> None:
        super().__init__(classes="map-screen")
        self.workspace = workspace
        self.maps: list[MapView] = []
        self.status, self.caption, self.key_bar = StatusLine(), Caption(), KeyBar()

    def compose(self) -> ComposeResult:
        yield self.status
        yield from self.compose_body()
        yield self.key_bar
        yield Static("Too small: enlarge the window, or press q.", id="too-small")

    def compose_body(self) -> ComposeResult:
        raise NotImplementedError

    def update(self) -> None:
        """Bring the whole screen up to date."""
        raise NotImplementedError

    def explained(self) -> list[Method]:
        """The methods that the help is about."""
        return []

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A scripted show can be paused and looked at, but not steered."""
        return not self.workspace.narration or action in ("play", "labels", "backdrop")

    def commands(self) -> Iterable[keys.Key]:
        """What the palette offers."""
        for key in keys.flat(self.KEYS):
            if key.meaning and not key.shown.endswith(("arrows", "1-9", "ctrl+p")):
                yield key

    def show_keys(self, actions: Iterable[str]) -> None:
        """Fill the footer. "action=label" gives a key another label for now."""
        table = {key.action: key for key in keys.flat(self.KEYS)}
        wanted = (each.partition("=") for each in (*actions, "help", "app.quit"))
        shown = [
            replace(table[name], label=label or table[name].label) for name, _, label in wanted
        ]
        self.key_bar.show(shown, self.workspace.narration)

    def facts_of(self, problem: Problem) -> list[Fact]:
        return [
            Fact(
                shortened(PurePath(problem.source).name, 30) * self.status.is_roomy,
                Ink.DIM,
                spare=9,
            ),
            Fact(phrases.count(len(problem), "city", "cities"), spare=2),
            Fact("path" * (not problem.route.closed), spare=7),
            Fact("unsaved" * self.workspace.draft.unsaved, Ink.KEY, spare=7),
        ]

    def redraw_maps(self) -> None:
        for view in self.maps:
            view.labels, view.backdrop = self.workspace.labels, self.workspace.backdrop
            view.redraw()

    def tell(self, message: object, problem: bool = False) -> None:
        self.notify(str(message), severity="error" if problem else "information", markup=False)

    async def ask(self, screen: Screen[Answer]) -> Answer | None:
        """Open a dialog or another screen, unless an earlier key has just opened one."""
        return await self.app.push_screen_wait(screen) if self.is_active else None

    def look(self, viewport: Viewport) -> None:
        for view in self.maps:
            view.viewport = viewport
        self.update()

    def on_map_view_moved(self, event: MapView.Moved) -> None:
        self.look(event.viewport)

    def action_zoom(self, direction: int) -> None:
        """Towards the city that is pointed at, if there is one."""
        view = self.maps[0]
        viewport = view.viewport.zoomed(ZOOM_STEP**direction)
        if view.pointed is not None and viewport.zoom > 1:
            viewport = viewport.centred_on(view.geography.plane[view.pointed])
        self.look(viewport)

    def action_pan(self, across: int, down: int) -> None:
        viewport = self.maps[0].viewport
        steps = (max(round(PAN_SHARE * side), 1) for side in (viewport.columns, viewport.rows))
        self.look(viewport.panned(across * next(steps), down * next(steps)))

    def action_fit(self) -> None:
        self.look(self.maps[0].viewport.fitted())

    def action_point(self, direction: int) -> None:
        city = self.maps[0].next_city(self.maps[0].pointed, direction)
        for view in self.maps:
            view.point_at(city)

    def action_labels(self) -> None:
        self.workspace.labels = not self.workspace.labels
        self.update()

    def action_backdrop(self) -> None:
        if self.maps[0].geography.basemap is None:
            self.tell("These cities are not on the globe, so there are no others to show.")
            return
        self.workspace.backdrop = not self.workspace.backdrop
        self.update()

    @work(group="dialog")
    async def action_help(self) -> None:
        from tui_tsp.dialogs.help import HelpDialog

        await self.ask(HelpDialog(self.KEYS, self.explained()))

    @work(group="dialog")
    async def action_commands(self) -> None:
        from tui_tsp.dialogs.palette import PaletteDialog

        if action := await self.ask(PaletteDialog(self.commands())):
            self.call_later(self.run_action, action)  # after the screen has resumed
