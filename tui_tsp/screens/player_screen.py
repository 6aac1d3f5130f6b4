"""A screen that plays runs. The dashboard plays one, and the race several."""

import asyncio
from collections.abc import Awaitable, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, TypeVar, cast

from textual import work
from textual.timer import Timer

from solvers import Job, Result
from solvers.method import Method
from solvers.snapshot import Scene
from tui_tsp import phrases
from tui_tsp.drawing.inks import Ink
from tui_tsp.host.process import SolverError
from tui_tsp.playback.player import USUAL_SECONDS, Player
from tui_tsp.playback.yardstick import Yardstick
from tui_tsp.screens.closing import Outcome
from tui_tsp.screens.map_screen import MapScreen
from tui_tsp.widgets.lines import Fact, Timeline
from tui_tsp.workspace import Workspace

if TYPE_CHECKING:
    from tui_tsp.app import TspApp

T = TypeVar("T")

LINK_RETRY = 0.01  # seconds
LAST_LOOK = 1.5  # seconds that the finished tour stays before --quit-when-done


class PlayerScreen(MapScreen[Outcome]):
    def __init__(
        self, workspace: Workspace, names: Sequence[str], playing: bool, seconds: float
    ) -> None:
        super().__init__(workspace)
        self.names = list(names)
        self.timeline = Timeline()
        self.ended = asyncio.Event()
        self.player = self._new_player(self.jobs(), playing, seconds)
        self._interrupted = False
        self._retry: Timer | None = None
        self._measured: Yardstick | None = None

    def update_lines(self) -> None:
        """The status and the other one-line widgets."""
        raise NotImplementedError

    def update_figures(self, all_at_once: bool) -> None:
        """The charts, which may take turns while a run is going."""
        raise NotImplementedError

    def jobs(self) -> list[Job]:
        return [self.workspace.job(name) for name in self.names]

    def explained(self) -> list[Method]:
        return [lane.method for lane in self.player.lanes]

    def _new_player(
        self, jobs: Sequence[Job], playing: bool, seconds: float, polishes: Result | None = None
    ) -> Player:
        return Player(self.workspace.host, jobs, self.workspace.speed, playing, seconds, polishes)

    def on_mount(self) -> None:
        self._run_player()

    def start(
        self,
        jobs: Sequence[Job] = (),
        seconds: float = USUAL_SECONDS,
        polishes: Result | None = None,
    ) -> None:
        one_clock = self.player.one_clock
        self.player = self._new_player(jobs or self.jobs(), True, seconds, polishes)
        self.player.one_clock = one_clock
        self._interrupted = False
        self.ended.clear()
        self._run_player()

    def _run_player(self) -> None:
        for view in self.maps:
            view.open(self.workspace.geography)
        self._play(self.player)
        self.update()

    @work(group="player", exclusive=True)
    async def _play(self, player: Player) -> None:
        try:
            await player.run(self.workspace.fps, self._on_frame)
        finally:
            player.close()

    def _on_frame(self) -> None:
        yardstick = self.workspace.yardstick
        if self._measured is not yardstick and self.player.has_begun and not self.player.failure:
            self._measured = yardstick
            self._measure(yardstick)
        if (self.player.at_end or self.player.failure) and not self.ended.is_set():
            self.ended.set()
            for lane in self.player.lanes:
                if lane.result:
                    yardstick.offer(lane.result)
            if self.workspace.quit_when_done:
                self.set_timer(LAST_LOOK, self.app.action_quit)
        self._update_if_link_allows()

    @work(group="measure", exclusive=True)
    async def _measure(self, yardstick: Yardstick) -> None:
        try:
            if not yardstick.measured:
                await yardstick.measure()
        except SolverError:
            self._measured = None  # the player reports it; try again with the next run
        self.update()

    def _update_if_link_allows(self) -> None:
        """A frame that the link has no room for is skipped, though never the last."""
        if cast("TspApp", self.app).link_has_room():
            self.update(all_at_once=not self.player.playing)
        elif self._retry is None:
            self._retry = self.set_timer(LINK_RETRY, self._try_again)

    def _try_again(self) -> None:
        self._retry = None
        self._update_if_link_allows()

    def update(self, all_at_once: bool = True) -> None:
        for view, lane in zip(self.maps, self.player.lanes, strict=True):
            view.scene = lane.shown.scene if lane.shown else Scene("")
            view.finished = lane.at_end
        self.update_lines()
        self.redraw_maps()
        self.update_figures(all_at_once)

    def show_status(self, facts: Sequence[Fact], label: str, length: float | None) -> None:
        headline = "" if length is None else phrases.length(length, self.workspace.problem.unit)
        label = f"{label} " * (self.status.is_roomy and length is not None)
        self.status.show(self.player.state, facts, label + headline)

    def problem_facts(self) -> list[Fact]:
        return [
            *self.facts_of(self.workspace.problem),
            Fact(f"seed {self.workspace.seed}", Ink.DIM, spare=3),
        ]

    def show_caption(self, text: str, aside: str = "", aside_ink: Ink = Ink.DIM) -> None:
        """What is going on, unless the solver process has something more pressing to report."""
        player = self.player
        if player.failure:
            self.caption.show(f"{player.failure} Press s to start again.", ink=Ink.FADED)
        elif player.host.compiling:
            self.caption.show("Compiling this method. That happens only on first use.")
        elif not player.has_begun:
            self.caption.show("Setting up...")
        elif not (player.playing or all(lane.arrived for lane in player.lanes)):
            self.caption.show("Finding that moment of the run...")
        else:
            self.caption.show(text, aside, aside_ink=aside_ink)

    def show_timeline(self, note: str) -> None:
        reached = min(lane.latest.progress if lane.latest else 0.0 for lane in self.player.lanes)
        self.timeline.show(self.player.progress, reached, note)

    def transport_keys(self) -> list[str]:
        zoomed = ["pan(-1, 0)", "fit"] * (self.maps[0].viewport.zoom > 1)
        return zoomed + {
            "ready": ["play=start", "step(1)"],
            "paused": ["play=resume", "step(1)", "step(-1)", "jump(-1)"],
            "running": ["play", "faster", "slower"],
            "compiling": ["play"],
        }.get(self.player.state, ["start"])

    async def attempt(self, errand: Awaitable[T]) -> T | None:
        try:
            return await errand
        except SolverError as error:
            self.tell(error, problem=True)
            return None

    async def results(self, on_show: bool = False) -> list[Result]:
        """Each lane's best so far, or up to the moment on show."""
        results = []
        for lane in self.player.lanes:
            with suppress(SolverError):
                if result := await (lane.result_on_show() if on_show else lane.best_so_far()):
                    results.append(self.workspace.yardstick.annotate(result))
        return results

    def solver_died(self) -> None:
        if not all(lane.result for lane in self.player.lanes):
            self.player.fail("The solver process died.")
        for lane in self.player.lanes:
            lane.replayed = None
        self._on_frame()

    def on_screen_suspend(self) -> None:
        """The show waits while a dialog covers it."""
        if self.player.playing:
            self._interrupted = True
            self.player.play(False)

    def on_screen_resume(self) -> None:
        if self._interrupted and not self.player.failure:
            self.player.play(True)
        self._interrupted = False
        self.update()

    def on_timeline_sought(self, event: Timeline.Sought) -> None:
        self.player.seek(event.progress)

    def action_play(self) -> None:
        if self.player.at_end or self.player.failure:
            self.start()
        else:
            self.player.play(not self.player.playing)
            self.update_lines()

    def action_start(self) -> None:
        self.start()

    def action_reseed(self) -> None:
        self.workspace.seed += 1
        self.start()

    def action_stop(self) -> None:
        self.player.stop()

    def action_faster(self) -> None:
        self.player.speed = self.workspace.speed = self.player.speed.faster()
        self.update_lines()

    def action_slower(self) -> None:
        self.player.speed = self.workspace.speed = self.player.speed.slower()
        self.update_lines()

    def action_step(self, steps: int) -> None:
        self.player.step(steps)
        self.update_lines()

    def action_jump(self, jumps: int) -> None:
        self.player.jump(jumps)
        self.update_lines()

    @work(group="dialog")
    async def action_write(self) -> None:
        from tui_tsp.dialogs.save import SaveTourDialog

        if results := await self.results(on_show=True):
            best, space = min(results, key=lambda result: result.length), self.workspace
            if path := await self.ask(SaveTourDialog(best, space.yardstick, space.draft)):
                self.tell(f"Saved {path}")
        else:
            self.tell("There is no tour to write yet.")
