"""Adding, moving and removing cities."""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from textual import events, work
from textual.app import ComposeResult
from textual.containers import Container
from textual.message import Message

from cities import InputError
from cities.arrays import Floats
from cities.text import printable
from tui_tsp import keys, phrases
from tui_tsp.draft import Draft
from tui_tsp.drawing.canvas import Canvas
from tui_tsp.drawing.inks import Ink
from tui_tsp.drawing.sheet import Geography
from tui_tsp.drawing.viewport import CELL, Viewport
from tui_tsp.screens.map_screen import ZOOM_STEP, MapScreen
from tui_tsp.widgets.lines import Fact
from tui_tsp.widgets.map_view import MapView
from tui_tsp.workspace import Workspace

GRIP = 2.5  # dots; a city this near the cursor is under it
DEGREE_DECIMALS = 5  # about a metre


class EditableMap(MapView):
    """A click adds a city, a drag moves one, and the right button removes one."""

    @dataclass
    class Pressed(Message):
        action: str

    cursor = (0, 0)
    lifted: int | None = None
    _pressed_at: tuple[int, int] | None = None

    @property
    def under_cursor(self) -> int | None:
        return self.sheet.city_near(*self.cursor, GRIP)

    def draw(self, columns: int, rows: int) -> Canvas:
        self.cursor = min(self.cursor[0], columns - 1), min(self.cursor[1], rows - 1)
        self.pointed = self.under_cursor if self.lifted is None else self.lifted
        canvas = super().draw(columns, rows)
        sign = "+" if self.pointed is None else self.glyphs.cities[0]
        canvas.write(*self.cursor, sign, Ink.ON_BADGE, Ink.ROUTE)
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
        if event.button == 1 and (
            self.lifted is not None or self._pressed_at == (event.x, event.y)
        ):
            self.post_message(self.Pressed("place"))
        self._pressed_at = None


class Editor(MapScreen[Draft]):
    KEYS = keys.EDITOR
    BINDINGS = keys.bindings(KEYS)

    def __init__(self, workspace: Workspace, viewport: Viewport) -> None:
        super().__init__(workspace)
        self.draft = Draft(workspace.source, workspace.problem, workspace.unsaved)
        self.map = EditableMap(workspace.geography)
        self.map.viewport, self.maps = viewport, [self.map]

    def compose_body(self) -> ComposeResult:
        yield Container(self.map, id="body")
        yield self.caption

    def on_mount(self) -> None:
        self.map.cursor = self.app.size.width // 2, self.app.size.height // 2
        self.call_after_refresh(self.update)

    @property
    def unsaved(self) -> bool:
        return self.draft.unsaved

    def update(self) -> None:
        self.redraw_maps()
        problem, pointed = self.draft.problem, self.map.pointed
        facts = [Fact(printable(problem.source), Ink.DIM, spare=1)]
        facts += [
            Fact(phrases.count(len(problem), "city", "cities")),
            Fact("unsaved" * self.draft.unsaved, Ink.KEY),
        ]
        self.status.show(
            "editing", facts, ", ".join(phrases.number(axis) for axis in self._position())
        )
        if self.map.lifted is not None:
            hint, actions = "Move the cursor to its new place.", ["place=drop", "leave=put back"]
        elif pointed is not None:
            hint, actions = "Drag this city, or lift it.", ["place=lift", "remove", "undo", "leave"]
        else:
            hint, actions = "Click, or move the cursor, to add a city.", ["place", "undo", "leave"]
        self.caption.show(hint)
        self.show_keys([*actions, "find", "write", "move(-1, 0)", "point(1)", "zoom(1)"])

    def _position(self) -> Floats:
        """Of the cursor, as the problem gives positions."""
        point, basemap = self.map.viewport.to_plane(*self.map.cursor), self.map.geography.basemap
        if basemap:
            return basemap.projection.inverse(point).round(DEGREE_DECIMALS)
        return point.round(1 + int(np.ceil(np.log10(self.map.viewport.scale[0]))))

    def _edit(self, change: Callable[[], None]) -> None:
        try:
            change()
        except InputError as error:
            self.tell(error, problem=True)
        self.map.lifted = self.map.pointed = None
        self.map.geography = Geography.of(self.draft.problem, on=self.map.geography.basemap)
        self.update()

    def _go_to(self, city: int) -> None:
        column, row = (self.map.sheet.exact[city] // CELL).tolist()
        if not (0 <= column < self.map.size.width and 0 <= row < self.map.size.height):
            self.map.viewport = Viewport(self.map.geography.frame)
        self.map.cursor = tuple(self.map.sheet.cells(np.array([city], np.int32))[0].tolist())
        self.update()

    async def on_editable_map_pressed(self, event: EditableMap.Pressed) -> None:
        await self.run_action(event.action)

    def action_move(self, across: int, down: int) -> None:
        """Pushing at an edge pans the map."""
        wanted = np.add(self.map.cursor, (across, down))
        inside = np.clip(wanted, 0, np.maximum(np.subtract(self.map.size, 1), 0))
        self.map.cursor = tuple(inside.tolist())
        if (wanted != inside).any():
            self.map.viewport = self.map.viewport.panned(*(wanted - inside))
        self.update()

    def action_point(self, direction: int) -> None:
        if (city := self.map.next_city(self.map.under_cursor, direction)) is None:
            city = self.map.next_city(None, direction)
        if city is not None:
            self._go_to(city)

    def action_zoom(self, direction: int) -> None:
        self.look(self.map.viewport.zoomed(ZOOM_STEP**direction, self.map.cursor))

    def action_place(self) -> None:
        lifted, under = self.map.lifted, self.map.under_cursor
        if lifted is not None and lifted != under:
            self._edit(lambda: self.draft.move(lifted, self._position()))
        elif under is None:
            self._edit(lambda: self.draft.add(self._position()))
        else:
            self.map.lifted = under if lifted is None else None
            self.update()

    def action_remove(self) -> None:
        if (city := self.map.pointed) is None:
            self.tell("There is no city at the cursor. Press n to go to one.")
        else:
            self._edit(lambda: self.draft.remove(city))

    def action_undo(self) -> None:
        self._edit(self.draft.undo)

    @work(group="dialog")
    async def action_find(self) -> None:
        from tui_tsp.dialogs.find import FindDialog

        near = self.draft.problem.lat_lon
        if near is None:
            self.tell("These cities are not on the globe, so a name cannot be placed.")
        elif place := await self.app.push_screen_wait(FindDialog(near)):
            self._edit(lambda: self.draft.add(np.array([place.lat, place.lon]), place.name))
            self._go_to(len(self.draft.problem) - 1)

    @work(group="dialog")
    async def action_write(self) -> None:
        from tui_tsp.dialogs.save import SaveCitiesDialog

        if path := await self.app.push_screen_wait(SaveCitiesDialog(self.draft.problem)):
            self.draft.saved_as(str(path))
            self.tell(f"Saved {path}")
            self.update()

    def action_leave(self) -> None:
        if self.map.lifted is None:
            self.dismiss(self.draft)
        else:
            self.map.lifted = None
            self.update()
