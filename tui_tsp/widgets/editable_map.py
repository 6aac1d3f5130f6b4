"""The map with a cursor on it."""

from dataclasses import dataclass

from textual import events
from textual.message import Message

from tui_tsp.drawing.canvas import Canvas
from tui_tsp.drawing.inks import Ink
from tui_tsp.drawing.scene import draw_tag
from tui_tsp.widgets.map_view import MapView

GRIP = 2.5  # dots; a city this near the cursor is under it


class EditableMap(MapView):
    """A click adds a city, a drag moves one, and the right button removes one."""

    @dataclass
    class Pressed(Message):
        action: str

    cursor = (0, 0)
    lifted: int | None = None
    visited: int | None = None  # of several cities in one cell, the one that was gone to
    _pressed_at: tuple[int, int] | None = None

    @property
    def under_cursor(self) -> int | None:
        if self.visited is not None and self.sheet.cell(self.visited) == self.cursor:
            return self.visited
        return self.sheet.city_near(*self.cursor, GRIP)

    @property
    def chosen(self) -> int | None:
        return self.under_cursor if self.lifted is None else self.lifted

    def draw(self, columns: int, rows: int) -> Canvas:
        self.cursor = min(self.cursor[0], columns - 1), min(self.cursor[1], rows - 1)
        self.pointed = self.under_cursor if self.lifted is None else None
        canvas, marker = super().draw(columns, rows), self.glyphs.cities[0]
        if self.lifted is not None:
            canvas.write(*self.sheet.cell(self.lifted), marker, Ink.FADED)
            draw_tag(canvas, *self.cursor, self.geography.name(self.lifted))
        canvas.write(*self.cursor, "+" if self.chosen is None else marker, Ink.ON_BADGE, Ink.ROUTE)
        return canvas

    def on_mouse_down(self, event: events.MouseDown) -> None:
        self.cursor = self._pressed_at = event.x, event.y
        if event.button == 3:
            self.post_message(self.Pressed("remove"))
        elif self.lifted is None:
            self.lifted = self.under_cursor

    def on_mouse_move(self, event: events.MouseMove) -> None:
        if self.lifted is not None or not event.button:
            event.prevent_default()  # or the map would be dragged too
            self.cursor = event.x, event.y
            self.post_message(self.Pressed("move(0, 0)"))

    def on_mouse_up(self, event: events.MouseUp) -> None:
        clicked = self._pressed_at == (event.x, event.y)
        if event.button == 1 and (clicked or self.lifted is not None):
            self.post_message(self.Pressed("place"))
        self._pressed_at = None
