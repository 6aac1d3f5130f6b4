"""One run as the viewer has it: how far it has got, and which moment of it is on show."""

import itertools
from dataclasses import replace

import numpy as np

from solvers import Job, Result, describe
from solvers.result import percent_above
from solvers.snapshot import Scene, Snapshot
from tui_tsp import phrases
from tui_tsp.host.process import SolverProcess
from tui_tsp.host.stage import Moment, Stage, without_problem
from tui_tsp.playback.history import History, size_of

START = Moment("step", 0)
NEAR_ENOUGH = 0.012  # of the progress; a remembered frame this near saves a replay
FRAME_SECONDS = 0.004  # about what a frame costs, so keeping steps at most doubles a replay's time
MOST_KEPT = 100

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
        self._kept: list[Snapshot] = []  # the replay's latest steps
        self._spare_bytes = most_bytes // 8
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
        if goal.scale == "step" and frame is not self.latest:
            frame = next((kept for kept in self._kept if kept.step == goal.value), frame)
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
        """A long replay also keeps the last steps before its goal, for stepping further back."""
        if self.replayed and goal.of(self.replayed) > goal.value:
            self._host.forget([self._replay_key])
            self.replayed = None
        if goal.scale != "step":
            self.replayed, _ = await self._go(self._replay_key, goal, seconds)
            return self.replayed
        near = self.shown or self.history.at(goal)
        lead = min(int(near.seconds / FRAME_SECONDS), self._spare_bytes // size_of(near), MOST_KEPT)
        while True:
            step = max(goal.value - lead, self.replayed.step + 1 if self.replayed else 0)
            frame, over = await self._go(self._replay_key, Moment("step", step), seconds)
            self.replayed, self._kept = frame, [*self._kept, frame][-1 - lead :]
            if over or not step <= frame.step < goal.value:
                return frame

    async def best_so_far(self) -> Result | None:
        if self.result or not self.latest:
            return self.result or self.polishes
        return await self._result(self._live_key, self.latest.step)

    async def result_on_show(self) -> Result | None:
        if self.shown is None or self.shown is self.latest:
            return await self.best_so_far()
        return await self._result(None, self.shown.step)

    async def _result(self, key: str | None, step: int) -> Result:
        problem, job = self.job.problem, without_problem(self.job)
        result = await self._host.call(problem, Stage.result, key, job, step)
        result = replace(result, problem=problem)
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
        if result.repaired:
            scene = replace(scene, marked_cities=frame.scene.marked_cities)
        if not self.job.problem.symmetric:  # the direction matters, so show how the route sets off
            first_leg = self.job.problem.plane[tour[None, :2]]
            scene = replace(scene, marked_cities=tour[:1], marked_segments=first_leg)
        frame = replace(frame, scene=scene, length=result.length)
        self.history.add(frame)
        self.result = result
        return frame

    def _last_words(self, result: Result) -> str:
        if self.polishes:
            before, unit = self.polishes.length, result.problem.unit
            if percent_above(before, result.length) == 0:
                return "Polishing found nothing shorter."
            return (
                f"Polished from {phrases.number(before)} to {phrases.length(result.length, unit)}."
            )
        if result.repaired:
            return "The run ended without a valid tour, so this one was repaired."
        if self.stopped:
            return "Stopped, with the best tour so far."
        if len(result.phases) > 1:
            return f"After each phase: {phrases.phases(result)}."
        return f"Finished in {phrases.duration(result.seconds)} of solver time."

    def close(self) -> None:
        self._host.forget([self._live_key, self._replay_key])
