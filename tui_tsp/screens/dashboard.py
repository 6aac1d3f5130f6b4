"""The main screen: one method on one problem, with its charts."""

from collections.abc import Iterable
from itertools import cycle

import numpy as np
from textual import work
from textual.app import ComposeResult
from textual.containers import Container, Horizontal

from cities import InputError
from solvers import Result, all_methods, describe
from solvers.registry import BEST_METHOD, METHOD_NAMES
from tui_tsp import keys, phrases
from tui_tsp.drawing.inks import Ink
from tui_tsp.playback.player import USUAL_SECONDS
from tui_tsp.screens.player_screen import PlayerScreen
from tui_tsp.widgets.charts import ChartView, GridView
from tui_tsp.widgets.lines import Fact
from tui_tsp.widgets.map_view import MapView
from tui_tsp.workspace import Workspace

CHARTS = 4
CHARTS_A_SECOND = 30  # they take turns, since each costs as much as the map
POLISH_SECONDS = 4.0


class Dashboard(PlayerScreen[None]):
    KEYS = keys.DASHBOARD
    BINDINGS = keys.bindings(KEYS)

    def __init__(self, workspace: Workspace, method: str, playing: bool) -> None:
        super().__init__(workspace, [method], playing, USUAL_SECONDS)
        self.maps = [MapView(workspace.geography)]
        self.grid = GridView()
        self.charts = [ChartView() for _ in range(CHARTS)]
        self.body = Container(id="body")
        self.overlay = False
        rests: list[list[int]] = [[]] * (round(workspace.fps / CHARTS_A_SECOND) - 1)
        self._turns = cycle([turn for chart in range(CHARTS) for turn in ([chart], *rests)])
        self._racers: list[str] = []

    def compose_body(self) -> ComposeResult:
        with self.body:
            yield Horizontal(*self.maps, self.grid, id="pictures")
            yield Container(*self.charts, id="charts")
        yield self.caption
        yield self.timeline

    def update_lines(self) -> None:
        player, space = self.player, self.workspace
        lane, unit = player.lanes[0], space.problem.unit
        frame = lane.shown
        name = f"{lane.polishes.method}+{lane.job.method}" if lane.polishes else lane.job.method
        facts = [Fact(name, Ink.KEY), *self.problem_facts()]
        if frame:
            facts += [
                Fact(frame.phase, Ink.SERIES_1, spare=4),
                Fact(f"step {phrases.brief_count(frame.step)}", spare=5),
                Fact(phrases.progress(frame.progress), spare=6),
            ]
        facts.append(Fact(str(player.speed), Ink.DIM, spare=1))
        self.show_status(facts, "tour", frame.length if frame else None)
        best = space.yardstick.best if self.overlay else None
        legend = f"best known: {phrases.length(best.length, unit)}" if best else ""
        self.show_caption(frame.scene.caption if frame else "", legend, Ink.BEST)
        self.show_timeline(space.yardstick.quality(frame.length) if frame else "")
        afterwards = ["polish", "best", "write"] * lane.at_end
        others = ["choose_method", "choose_cities", "options", "race", "edit", "zoom(1)"]
        self.show_keys([*self.transport_keys(), *afterwards, *others])

    def redraw_maps(self) -> None:
        self.maps[0].best = self.workspace.yardstick.best_tour if self.overlay else None
        super().redraw_maps()

    def update_figures(self, all_at_once: bool) -> None:
        lane = self.player.lanes[0]
        if lane.shown:
            self.body.set_class(lane.shown.scene.grid is not None, "with-grid")
        self.grid.show(lane.shown.scene.grid if lane.shown else None)
        for index in range(CHARTS) if all_at_once else next(self._turns):
            self.charts[index].show(lane.method.charts[index], lane.shown, lane.job.problem.unit)

    async def results(self, on_show: bool = False) -> list[Result]:
        """A run that has not been started gives way to the winner of a race."""
        yardstick = self.workspace.yardstick
        if self.player.state == "ready" and yardstick.best:
            return [yardstick.annotate(yardstick.best)]
        return await super().results(on_show)

    def commands(self) -> Iterable[keys.Key]:
        yield from super().commands()
        for number, method in enumerate(all_methods(), 1):
            digit, meaning = str(number) * (number < 10), f"Method {method.name}: {method.title}"
            yield keys.Key(digit, digit, f"method({number})", method.name, meaning)

    def switch(self, method: str, seconds: float = USUAL_SECONDS) -> None:
        try:
            job = self.workspace.job(method)
        except InputError as error:
            self.tell(error, problem=True)
        else:
            self.names = [method]
            self.start([job], seconds)

    def start_afresh(self) -> None:
        """On cities that have changed."""
        self.overlay = False
        if objection := describe(self.names[0]).objection(self.workspace.problem):
            self.tell(f"{objection}, so {BEST_METHOD} has taken over.")
            self.names = [BEST_METHOD]
        self.start()

    def action_method(self, digit: int) -> None:
        self.switch(METHOD_NAMES[digit - 1])

    @work(group="dialog")
    async def action_choose_method(self) -> None:
        from tui_tsp.dialogs.methods import MethodDialog

        dialog = MethodDialog(self.workspace.problem, self.names[0])
        if name := await self.ask(dialog):
            self.switch(name)

    @work(group="dialog")
    async def action_options(self) -> None:
        from tui_tsp.dialogs.options import OptionsDialog

        space = self.workspace
        dialog = OptionsDialog(self.jobs()[0], space.source.options, space.draft.unsaved)
        if job := await self.ask(dialog):
            space.seed, space.parameters[job.method] = job.seed, dict(job.parameters)
            self.start()

    @work(group="dialog")
    async def action_choose_cities(self) -> None:
        from tui_tsp.dialogs.choose_cities import CitiesDialog
        from tui_tsp.dialogs.questions import may_drop_edits

        chosen = await self.ask(CitiesDialog(self.workspace.source))
        if chosen and (not self.workspace.draft.unsaved or await may_drop_edits(self.app)):
            self.workspace.open(*chosen)
            self.start_afresh()

    @work(group="dialog")
    async def action_edit(self) -> None:
        from tui_tsp.screens.editor import Editor

        if self.workspace.problem.matrix is not None:
            self.tell(
                "These distances are a matrix, not places on a map, so they cannot be edited."
            )
            return
        await self.ask(Editor(self.workspace, self.maps[0].viewport))
        if self.workspace.draft.problem is not self.workspace.problem:
            self.workspace.take_edits()
            self.start_afresh()

    @work(group="dialog")
    async def action_race(self) -> None:
        from tui_tsp.dialogs.methods import RaceDialog

        dialog = RaceDialog(self.workspace.problem, self._racers or self.names)
        if names := await self.ask(dialog):
            await self.race(names)

    async def race(self, names: list[str], playing: bool = True) -> None:
        """Show races until the viewer comes back; choosing other methods starts the next."""
        from tui_tsp.screens.race import Race

        while names:
            self._racers = names
            names = await self.ask(Race(self.workspace, names, playing)) or []
            playing = True

    @work(group="errand")
    async def action_polish(self) -> None:
        lane = self.player.lanes[0]
        result = await self.attempt(lane.result_on_show())
        if result and lane is self.player.lanes[0]:
            job = lane.job.polishing(np.array(result.tour, np.int32))
            self.start([job], POLISH_SECONDS, polishes=result)

    @work(group="errand")
    async def action_best(self) -> None:
        self.overlay = not self.overlay
        self.update()
        if self.overlay:
            await self.attempt(self.workspace.yardstick.find_best())
            self.update()
