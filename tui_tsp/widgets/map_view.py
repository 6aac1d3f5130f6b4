"""The map."""

from dataclasses import dataclass, replace

import numpy as np
from textual import events
from textual.message import Message

from cities.arrays import Tour
from solvers.snapshot import Scene
from tui_tsp.drawing.canvas import Canvas
from tui_tsp.drawing.geography import Geography
from tui_tsp.drawing.inks import Ink
from tui_tsp.drawing.scene import draw_scene, name_city
from tui_tsp.drawing.sheet import Sheet
from tui_tsp.drawing.viewport import Viewport
from tui_tsp.widgets.drawn import Drawn

WHEEL_ZOOM = 1.3


class MapView(Drawn):
    """Set what it should show, then call `redraw`. What stands still is drawn only once."""

    @dataclass
    class Moved(Message):
        """The mouse asks for another view."""

        viewport: Viewport

    def __init__(self, geography: Geography, route_ink: Ink = Ink.ROUTE) -> None:
        super().__init__()
        self.geography = geography
        self.viewport = Viewport(geography.frame)
        self.scene = Scene("")
        self.finished = False  # the scene's tour is final, so labels may step aside for it
        self.best: Tour | None = None
        self.labels, self.backdrop = True, False
        self.pointed: int | None = None
        self._route_ink = route_ink
        self._sheet: tuple[object, Sheet] | None = None
        self._lettering: tuple[object, Canvas] | None = None
        self._grabbed: tuple[int, int] | None = None

    def open(self, geography: Geography) -> None:
        if geography is not self.geography:
            self.geography, self.scene, self.pointed = geography, Scene(""), None
            self.best, self.finished = None, False
            self.viewport = Viewport(geography.frame)

    @property
    def sheet(self) -> Sheet:
        columns, rows = self.size
        self.viewport = replace(self.viewport, columns=max(columns, 1), rows=max(rows, 1))
        makings = (self.geography, self.viewport, self.glyphs, self.backdrop)
        if self._sheet is None or self._sheet[0] != makings:
            self._sheet = makings, Sheet(*makings)
        return self._sheet[1]

    def draw(self, columns: int, rows: int) -> Canvas:
        sheet = self.sheet
        makings = (sheet, self.labels, self.finished and self.scene)
        if self._lettering is None or self._lettering[0] != makings:
            route = self.scene.tour if self.finished else None
            self._lettering = makings, sheet.lettering(self.labels, route)
        canvas = draw_scene(sheet, self._lettering[1], self.scene, self.best, self._route_ink)
        if self.pointed is not None:
            name_city(canvas, sheet, self.pointed)
        return canvas

    def next_city(self, city: int | None, direction: int) -> int | None:
        """Through the cities in view from west to east, and then to none."""
        visible = self.sheet.visible
        eastwards = visible[np.argsort(self.sheet.exact[visible, 0], kind="stable")]
        cities: list[int | None] = [*eastwards.tolist(), None]
        return cities[((cities.index(city) if city in cities else -1) + direction) % len(cities)]

    def point_at(self, city: int | None) -> None:
        if city != self.pointed:
            self.pointed = city
            self.redraw()

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self._grabbed = event.x, event.y

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if event.button and self._grabbed:
            (x, y), self._grabbed = self._grabbed, (event.x, event.y)
            self.viewport = self.sheet.viewport.panned(x - event.x, y - event.y)
            self.post_message(self.Moved(self.viewport))
        else:
            self._grabbed = None
            self.point_at(self.sheet.city_near(event.x, event.y))

    def on_leave(self) -> None:
        self.point_at(None)

    def on_mouse_scroll_up(self, event: events.MouseScrollUp) -> None:
        self.post_message(self.Moved(self.viewport.zoomed(WHEEL_ZOOM, (event.x, event.y))))

    def on_mouse_scroll_down(self, event: events.MouseScrollDown) -> None:
        self.post_message(self.Moved(self.viewport.zoomed(1 / WHEEL_ZOOM, (event.x, event.y))))
