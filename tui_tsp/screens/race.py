"""Two to four methods on the same cities, side by side."""

from collections.abc import Sequence
from itertools import count

import numpy as np
from textual import work
from textual.app import ComposeResult
from textual.containers import Container, Vertical

from cities.arrays import Floats
from tui_tsp import keys, phrases
from tui_tsp.drawing.inks import SERIES, Ink
from tui_tsp.playback.lane import Lane
from tui_tsp.playback.player import USUAL_SECONDS
from tui_tsp.screens.player_screen import PlayerScreen
from tui_tsp.widgets.lines import Caption, Fact
from tui_tsp.widgets.map_view import MapView
from tui_tsp.widgets.standings import RaceChart, Ranking, Standing, ranked
from tui_tsp.workspace import Workspace

LANE_INKS = (SERIES[1], SERIES[0], *SERIES[2:])  # the first keeps the dashboard's colour
CHART_EVERY = 6  # frames


class Race(PlayerScreen[list[str]]):
    """Dismissed with the methods for another race, or with none."""

    KEYS = keys.RACE
    BINDINGS = keys.bindings(KEYS)

    def __init__(
        self,
        workspace: Workspace,
        names: Sequence[str],
        playing: bool = True,
        seconds: float = USUAL_SECONDS,
    ) -> None:
        super().__init__(workspace, names, playing, seconds)
        self.maps = [MapView(workspace.geography, ink) for ink in LANE_INKS[: len(names)]]
        self.headings = [Caption() for _ in names]
        self.ranking, self.chart = Ranking(), RaceChart()
        self._frames = count()

    def compose_body(self) -> ComposeResult:
        with Container(id="body", classes="pair" if len(self.maps) == 2 else "field"):
            yield Container(*map(Vertical, self.headings, self.maps), id="lanes")
            yield Container(self.ranking, self.chart, id="standings")
        yield self.caption
        yield self.timeline

    def standings(self) -> list[Standing]:
        return [
            Standing(lane.job.method, ink, lane.shown.length, lane.shown.seconds, course_of(lane))
            for lane, ink in zip(self.player.lanes, LANE_INKS, strict=False)
            if lane.shown
        ]

    def update_lines(self) -> None:
        player, frames = self.player, [lane.shown for lane in self.player.lanes if lane.shown]
        best = min((frame.length for frame in frames), default=None)
        pace = f"clock {phrases.duration(player.clock)}"
        facts = [
            Fact("race", Ink.KEY),
            *self.problem_facts(),
            Fact(pace if player.one_clock else phrases.progress(player.progress)),
            Fact(str(player.speed), Ink.DIM),
        ]
        self.show_status(facts, "best", best)
        for heading, lane, ink in zip(self.headings, player.lanes, LANE_INKS, strict=False):
            heading.show(heading_of(lane), ink=ink)
        self.show_caption(self._commentary())
        self.show_timeline(self.workspace.yardstick.quality(best) if best else "")
        clock = "clock=own pace" if player.one_clock else "clock=one clock"
        self.show_keys(
            [
                *self.transport_keys(),
                clock,
                "leave",
                *["write"] * player.at_end,
                "race",
                "reseed",
                "zoom(1)",
            ]
        )

    def _commentary(self) -> str:
        if self.player.at_end:
            first, second = ranked(self.standings())[:2]
            if phrases.number(first.length, 9) == phrases.number(second.length, 9):
                return f"A tie on length; {first.name} took the least time."
            return f"{first.name} found the shortest tour."
        if self.player.one_clock:
            return "One clock: every method has had the same solver time."
        return "Each goes at its own pace, so that all finish together."

    def update_figures(self, all_at_once: bool) -> None:
        if all_at_once or next(self._frames) % CHART_EVERY == 0:
            standings = self.standings()
            self.ranking.show(standings, self.workspace.yardstick.optimum)
            self.chart.show(standings, self.player.one_clock)

    def action_clock(self) -> None:
        self.player.one_clock = not self.player.one_clock
        if self.player.at_end:
            self.start()
        else:
            self.player.play(self.player.playing)
            self.update()

    @work(group="dialog")
    async def action_race(self) -> None:
        from tui_tsp.dialogs.methods import RaceDialog

        if names := await self.ask(RaceDialog(self.workspace.problem, self.names)):
            self.dismiss(names)

    def action_leave(self) -> None:
        self.dismiss([])


def heading_of(lane: Lane) -> str:
    name, stage = lane.job.method, lane.shown.phase if lane.shown else ""
    if lane.at_end and lane.result:
        stage = "repaired" if lane.result.repaired else "stopped" if lane.stopped else "done"
    return name if stage in ("", name) else f"{name}: {stage}"


def course_of(lane: Lane) -> Floats:
    assert lane.shown is not None
    earlier = [frame for frame in lane.history.frames if frame.step < lane.shown.step]
    return np.array([(each.progress, each.seconds, each.length) for each in (*earlier, lane.shown)])
