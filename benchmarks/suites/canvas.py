"""Our canvas beside textual-hires-canvas: one frame of the ring, from points to Strips."""

import asyncio
from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from textual.app import App
from textual.geometry import Size

import cities
from benchmarks.harness import Bench, Figure, seconds
from solvers import Job
from solvers.run import Run
from solvers.snapshot import Scene
from tui_tsp.drawing.geography import Geography
from tui_tsp.drawing.glyphs import BITS, BRAILLE, glyphs_named
from tui_tsp.drawing.inks import Ink
from tui_tsp.drawing.scene import draw_scene
from tui_tsp.drawing.sheet import Sheet
from tui_tsp.drawing.viewport import CELL, Viewport
from tui_tsp.themes import Palette
from tui_tsp.widgets.drawn import strips_of

COLUMNS, ROWS = 150, 45


def measure(bench: Bench) -> Iterator[Figure]:
    for source, with_map in (
        ("usa:50", True),
        ("usa:1000", True),
        ("usa:10000", True),
        ("usa:50", False),
    ):
        problem = cities.load(source)
        run = Run(Job(problem, "ring"))
        run.advance(progress=0.7)
        scene, geography = run.snapshot().scene, Geography.of(problem)
        geography = geography if with_map else replace(geography, basemap=None)
        viewport = Viewport(geography.frame, COLUMNS, ROWS)
        sheet = Sheet(geography, viewport, glyphs_named("braille"), backdrop=False)
        ours, theirs = our_time(sheet, scene), asyncio.run(their_time(sheet, scene))
        what = f"canvas against textual-hires-canvas, {source}{', no map' * (not with_map)}"
        note = f"{1000 * ours:.2f} ms against {1000 * theirs:.1f} ms"
        yield Figure(what, theirs / ours, "x", at_least=20 if with_map else None, note=note)


def our_time(sheet: Sheet, scene: Scene) -> float:
    lettering, palette = sheet.lettering(False, None), Palette(True, 2**24)

    def frame() -> None:
        canvas = draw_scene(sheet, lettering, scene, None, Ink.ROUTE)
        strips_of(canvas, list(range(ROWS)), palette)

    return seconds(frame, repeats=51)


async def their_time(sheet: Sheet, scene: Scene) -> float:
    """The peer has no layers, so it redraws the map; it is handed that as ready-made dots."""
    from textual_hires_canvas import Canvas, HiResMode

    ground, layers = sheet.ground, {}
    for ink, colour in ((Ink.BORDER, "grey23"), (Ink.COAST, "blue"), (Ink.CROWD, "grey50")):
        layers[colour] = [
            (column + x / 2, row + y / 4)
            for row, column in np.argwhere(ground.inks == ink).tolist()
            for bit, (x, y) in enumerate(BITS)
            if (ground.glyphs[row, column] - BRAILLE) >> bit & 1
        ]
    markers = sheet.cells(sheet.visible).tolist() if sheet.marker else []
    canvas = Canvas(COLUMNS, ROWS, HiResMode.BRAILLE)

    def frame() -> None:
        ring = sheet.viewport.to_dots(scene.curve) / CELL
        with canvas.batch_refresh():
            canvas.reset(Size(COLUMNS, ROWS))
            for colour, dots in layers.items():
                canvas.set_hires_pixels(dots, style=colour)
            canvas.draw_hires_lines(np.hstack([ring, np.roll(ring, 1, 0)]).tolist(), style="yellow")
            canvas.set_pixels(markers, sheet.marker, "white")
        for row in range(ROWS):
            canvas.render_line(row)

    async with App().run_test(size=(COLUMNS, ROWS)) as pilot:
        await pilot.app.mount(canvas)
        return seconds(frame, repeats=11)
