"""Plays one run, or several side by side, at the viewer's pace."""

import asyncio
import math
import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from solvers import Job, Result
from tui_tsp.host.process import SolverError, SolverProcess
from tui_tsp.host.stage import Moment
from tui_tsp.playback.lane import Lane
from tui_tsp.playback.speed import USUAL, Speed

USUAL_SECONDS = 15.0
HISTORY_BYTES = 80_000_000
JUMP, CLOCK_STEP = 0.05, 0.005  # of a run
LONGEST_TICK = 0.25  # seconds; after a longer wait the show goes on from where it was
BACKLOG = 3  # ticks that a slow solver may owe; any more and it would rush when it could
SOLVER_SHARE = 0.8  # of a frame's time; the rest is for sending it
FIRST_SECONDS, DECADES = 1e-4, 4  # the shared clock is logarithmic: methods differ a thousandfold


class Player:
    def __init__(
        self,
        host: SolverProcess,
        jobs: Sequence[Job],
        speed: Speed = USUAL,
        playing: bool = True,
        seconds: float = USUAL_SECONDS,
        polishes: Result | None = None,
    ) -> None:
        self.host = host
        self.lanes = [Lane(host, job, HISTORY_BYTES // len(jobs), polishes) for job in jobs]
        self.speed = speed
        self.playing = playing
        self.one_clock = False  # all lanes show the same solver time, not the same progress
        self.failure: str | None = None
        self._seconds = seconds
        self._stopping = False
        self._owed_steps = 0.0
        self._wake = asyncio.Event()

    @property
    def state(self) -> str:
        if self.failure:
            return "failed"
        if self.host.compiling or not (self.playing or self.has_begun):
            return "compiling"
        if self.at_end:
            return "stopped" if any(lane.stopped for lane in self.lanes) else "done"
        if self.playing and self.has_begun:
            return "running"
        moved = any(lane.latest and lane.latest.step for lane in self.lanes)
        return "paused" if moved else "ready"

    @property
    def has_begun(self) -> bool:
        return all(lane.shown for lane in self.lanes)

    @property
    def at_end(self) -> bool:
        return all(lane.at_end for lane in self.lanes)

    def play(self, playing: bool) -> None:
        self.playing = playing
        for lane in self.lanes:
            lane.hold()
        self._wake.set()

    def stop(self) -> None:
        self.play(False)
        self._stopping = True

    def step(self, steps: int) -> None:
        """Presses add up, even while an earlier one is still being replayed."""
        self.playing = False
        if self.one_clock:
            self._seek(self._clock_after(steps * CLOCK_STEP))
            return
        for lane in self.lanes:
            if lane.shown:
                pending = lane.goal.scale == "step" and not lane.arrived
                origin = lane.goal.value if pending else lane.shown.step
                lane.seek(Moment("step", max(0, origin + steps)))
        self._wake.set()

    def jump(self, jumps: int) -> None:
        """From the last goal, so that presses add up and get past a step longer than a jump."""
        if self.one_clock:
            self._seek(self._clock_after(jumps * JUMP))
            return
        going = [lane.goal.value for lane in self.lanes if lane.goal.scale == "progress"]
        self.seek(min(*going or [self.progress], self._end("progress")) + jumps * JUMP)

    def _end(self, scale: str) -> float:
        """How far the longest run went, once they are all over."""
        return max(getattr(lane.latest, scale) if lane.result else math.inf for lane in self.lanes)

    def seek(self, progress: float) -> None:
        self._seek(Moment("progress", max(progress, 0.0) if progress < 1 else math.inf))

    def _seek(self, goal: Moment) -> None:
        for lane in self.lanes:
            lane.seek(goal)
        self._wake.set()

    @property
    def progress(self) -> float:
        return min(lane.shown.progress if lane.shown else 0.0 for lane in self.lanes)

    @property
    def clock(self) -> float:
        """The solver time that the lanes are showing."""
        goal = self.lanes[0].goal
        if goal.scale == "seconds":
            return min(goal.value, self._end("seconds"))
        unfinished = [lane for lane in self.lanes if not lane.at_end]
        times = [lane.shown.seconds if lane.shown else 0.0 for lane in unfinished or self.lanes]
        return min(times) if unfinished else max(times)

    def _clock_after(self, share: float) -> Moment:
        factor = 10 ** (DECADES * min(share, JUMP))
        return Moment("seconds", max(self.clock, FIRST_SECONDS) * factor)

    def fail(self, reason: str) -> None:
        self.failure, self.playing = reason, False

    def close(self) -> None:
        for lane in self.lanes:
            lane.close()

    async def run(self, fps: float, on_frame: Callable[[], object]) -> None:
        """Tick until cancelled, and sleep when there is nothing to do."""
        last = due = time.perf_counter()
        while True:
            if self.failure or not (self.playing or self._has_work()):
                await self._wake.wait()
                last = due = time.perf_counter()
            self._wake.clear()
            now = time.perf_counter()
            if not self.failure:
                await self.tick(min(now - last, LONGEST_TICK), SOLVER_SHARE / fps)
            on_frame()
            last, due = now, max(due + 1 / fps, time.perf_counter() - 1 / fps)
            if self.playing:
                with suppress(TimeoutError):
                    async with asyncio.timeout(max(due - time.perf_counter(), 0)):
                        await self._wake.wait()
                due = min(due, time.perf_counter())
            await asyncio.sleep(0)

    def _has_work(self) -> bool:
        return self._stopping or not all(lane.arrived for lane in self.lanes)

    async def tick(self, elapsed: float, seconds: float) -> None:
        """Move the goals on by the time elapsed, and spend up to `seconds` getting there."""
        if self.playing and self.has_begun:
            self._move_goals(elapsed)
        behind = [lane for lane in self.lanes if not lane.arrived]
        try:
            await asyncio.gather(*(lane.approach(seconds / len(behind)) for lane in behind))
            if self._stopping:
                self._stopping = False
                await asyncio.gather(*(lane.stop() for lane in self.lanes))
        except SolverError as error:
            self.fail(str(error))
        if self.at_end and not self._has_work():
            self.playing = False

    def _move_goals(self, elapsed: float) -> None:
        if not self.speed.paced:
            steps, self._owed_steps = divmod(self._owed_steps + self.speed.rate * elapsed, 1)
            for lane in self.lanes:
                if steps and lane.shown and lane.arrived:
                    lane.seek(Moment("step", lane.shown.step + int(steps)))
            return
        share = min(self.speed.rate * max(elapsed, 1e-3) / self._seconds, 2.0)
        if self.one_clock:
            if all(lane.arrived for lane in self.lanes):
                goal = self._clock_after(share)
                for lane in self.lanes:
                    lane.seek(goal)
            return
        for lane in self.lanes:
            assert lane.shown is not None
            here = lane.shown.progress
            due = lane.goal.value if lane.goal.scale == "progress" else here
            if lane.arrived or due < here + BACKLOG * share:
                due += share
            if lane.arrived and due <= here:
                lane.goal = Moment("progress", due)  # the last step went past this
            else:
                lane.seek(Moment("progress", due))
