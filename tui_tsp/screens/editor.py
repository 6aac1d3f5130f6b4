"""Adding, moving and removing cities."""

from collections.abc import Callable

import numpy as np
from textual import work
from textual.app import ComposeResult
from textual.containers import Container

from cities import InputError
from cities.arrays import Floats
from tui_tsp import keys, phrases
from tui_tsp.drawing.geography import Geography
from tui_tsp.drawing.viewport import Viewport
from tui_tsp.screens.map_screen import ZOOM_STEP, MapScreen
from tui_tsp.widgets.editable_map import EditableMap
from tui_tsp.workspace import Workspace

DEGREE_DECIMALS = 5  # about a metre


class Editor(MapScreen[None]):
    KEYS = keys.EDITOR
    BINDINGS = keys.bindings(KEYS)

    def __init__(self, workspace: Workspace, viewport: Viewport) -> None:
        super().__init__(workspace)
        self.draft = workspace.draft
        self.map = EditableMap(workspace.geography)
        self.map.viewport, self.maps = viewport, [self.map]

    def compose_body(self) -> ComposeResult:
        yield Container(self.map, id="body")
        yield self.caption

    def on_mount(self) -> None:
        self.map.cursor = self.app.size.width // 2, self.app.size.height // 2
        self.call_after_refresh(self.update)

    def update(self) -> None:
        self.redraw_maps()
        position = ", ".join(map(phrases.number, self._position()))
        self.status.show("editing", self.facts_of(self.draft.problem), position)
        if self.map.lifted is not None:
            hint, actions = "Move the cursor to its new place.", ["place=drop", "leave=put back"]
        elif self.map.pointed is not None:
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
        self.map.lifted = self.map.pointed = self.map.visited = None
        self.map.geography = Geography.of(self.draft.problem, on=self.map.geography.basemap)
        self.update()

    def _go_to(self, city: int) -> None:
        column, row = self.map.sheet.cell(city)
        if not (0 <= column < self.map.size.width and 0 <= row < self.map.size.height):
            self.map.viewport = Viewport(self.map.geography.frame)
        self.map.cursor, self.map.visited = self.map.sheet.cell(city), city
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
        if (city := self.map.chosen) is None:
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
        elif place := await self.ask(FindDialog(near)):
            self._edit(lambda: self.draft.add(np.array([place.lat, place.lon]), place.name))
            self._go_to(len(self.draft.problem) - 1)

    @work(group="dialog")
    async def action_write(self) -> None:
        from tui_tsp.dialogs.save import SaveCitiesDialog

        if path := await self.ask(SaveCitiesDialog(self.draft)):
            lost = " A CSV has no TSPLIB rounding and no fixed edges." * (not self.draft.fits_csv)
            self.tell(f"Saved {path}.{lost}" if lost else f"Saved {path}")
            self._edit(lambda: self.draft.saved_as(path))

    def action_leave(self) -> None:
        if self.map.lifted is None:
            self.dismiss()
        else:
            self.map.lifted = None
            self.update()
