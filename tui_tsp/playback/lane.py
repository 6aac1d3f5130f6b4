"""One run as the viewer has it: how far it has got, and which moment of it is on show."""

import itertools
from dataclasses import replace

import numpy as np

from solvers import Job, Result, describe
from solvers.snapshot import Scene, Snapshot
from tui_tsp import phrases
from tui_tsp.host.process import SolverProcess
from tui_tsp.host.stage import Moment, Stage, without_problem
from tui_tsp.playback.history import History

START = Moment("step", 0)
NEAR_ENOUGH = 0.012  # of the progress; a remembered frame this near saves a replay

_numbers = itertools.count()


class Lane:
    """The live run only goes forward. An earlier moment is recalled, or replayed from the seed."""

    def __init__(
        self, host: SolverProcess, job: Job, most_bytes: int, polishes: Result | None = None
    ) -> None:
        self.job = job
        self.method = describe(job.method)
        self.polishes = polishes
        self.history = History(most_bytes)
        self.shown: Snapshot | None = None
        self.result: Result | None = None  # once the run is over
        self.stopped = False
        self.goal = START
        self.arrived = False
        self.replayed: Snapshot | None = None  # how far the replay has got
        self._host = host
        self._live_key, self._replay_key = f"live {next(_numbers)}", f"replay {next(_numbers)}"

    @property
    def latest(self) -> Snapshot | None:
        return self.history.frames[-1] if self.history.frames else None

    @property
    def at_end(self) -> bool:
        return self.result is not None and self.shown is self.latest

    def seek(self, goal: Moment) -> None:
        self.goal, self.arrived = goal, False

    def hold(self) -> None:
        """Stay on the frame that is showing, whatever is on its way."""
        if self.shown:
            self.goal, self.arrived = Moment("step", self.shown.step), True

    async def approach(self, seconds: float) -> None:
        """Do about so many seconds' work towards the goal."""
        goal, latest = self.goal, self.latest
        if latest is None or (goal.is_after(latest) and not self.result):
            frame = await self._advance(goal if latest else START, seconds)
            arrived = self.result is not None or not goal.is_after(frame)
        elif remembered := self._remembered(goal):
            frame, arrived = remembered, True
        else:
            frame = await self._replay(goal, seconds)
            if not (arrived := not goal.is_after(frame)):
                return
        if goal is self.goal or self.shown is None:
            self.shown, self.arrived = frame, arrived and goal is self.goal

    def _remembered(self, goal: Moment) -> Snapshot | None:
        frame = self.history.at(goal)
        slack = {"step": 0, "progress": NEAR_ENOUGH, "seconds": np.inf}[goal.scale]
        return frame if frame is self.latest or goal.value - goal.of(frame) <= slack else None

    async def _go(self, key: str, goal: Moment, seconds: float) -> tuple[Snapshot, bool]:
        job = without_problem(self.job)
        return await self._host.call(self.job.problem, Stage.go, key, job, goal, seconds)

    async def _advance(self, goal: Moment, seconds: float) -> Snapshot:
        frame, over = await self._go(self._live_key, goal, seconds)
        if over:
            return await self._finish(frame)
        self.history.add(frame)
        return frame

    async def _replay(self, goal: Moment, seconds: float) -> Snapshot:
        if self.replayed and goal.of(self.replayed) > goal.value:
            self._host.forget([self._replay_key])
        self.replayed, _ = await self._go(self._replay_key, goal, seconds)
        return self.replayed

    async def best_so_far(self) -> Result | None:
        if self.result or not self.latest:
            return self.result or self.polishes
        result = await self._host.call(self.job.problem, Stage.result, self._live_key)
        result = replace(result, problem=self.job.problem)
        return self.polishes.polished_by(result) if self.polishes else result

    async def stop(self) -> None:
        if self.latest and not self.result:
            self.stopped = True
            await self._finish(self.latest)
        self.shown = self.latest
        self.hold()

    async def _finish(self, frame: Snapshot) -> Snapshot:
        """Close the history with a frame of the tour alone."""
        result = await self.best_so_far()
        assert result is not None
        tour = np.array(result.tour, np.int32)
        scene = Scene(
            self._last_words(result), tour=tour, grid=frame.scene.grid, bars=frame.scene.bars
        )
        frame = replace(frame, scene=scene, length=result.length)
        self.history.add(frame)
        self.result = result
        return frame

    def _last_words(self, result: Result) -> str:
        if result.repaired:
            return f"No valid tour came out, so it was repaired: {phrases.phases(result)}."
        if self.stopped:
            return "Stopped, with the best tour so far."
        if len(result.phases) > 1:
            return f"After each phase: {phrases.phases(result)}."
        return f"Finished in {phrases.duration(result.seconds)} of solver time."

    def close(self) -> None:
        self._host.forget([self._live_key, self._replay_key])
