"""The frames of a run that are kept for rewinding."""

from bisect import bisect_right

import numpy as np

from solvers.snapshot import Snapshot
from tui_tsp.host.stage import Moment

MOST_FRAMES = 1000
OVERHEAD = 4000  # bytes of Python objects around a frame's arrays


class History:
    """Frames in order. Over budget, the one that leaves the smallest hole in progress goes."""

    def __init__(self, most_bytes: int) -> None:
        self.frames: list[Snapshot] = []
        self.bytes = 0
        self._most_bytes = most_bytes

    def add(self, frame: Snapshot) -> None:
        if self.frames and self.frames[-1].step == frame.step:
            self.bytes -= size_of(self.frames.pop())
        self.frames.append(frame)
        self.bytes += size_of(frame)
        while len(self.frames) > MOST_FRAMES or (
            self.bytes > self._most_bytes and len(self.frames) > 2
        ):
            progress = np.array([each.progress for each in self.frames])
            self.bytes -= size_of(self.frames.pop(1 + int(np.argmin(progress[2:] - progress[:-2]))))

    def at(self, moment: Moment) -> Snapshot:
        """The last frame that is not after this moment, or else the first."""
        return self.frames[max(0, bisect_right(self.frames, moment.value, key=moment.of) - 1)]


def size_of(frame: Snapshot) -> int:
    parts = [*vars(frame.scene).values(), *frame.scene.bars.values(), *frame.series.values()]
    return OVERHEAD + sum(part.nbytes for part in parts if isinstance(part, np.ndarray))
