"""How many frames the link to the terminal can take.

After each frame the terminal is asked where its cursor is. It answers once it has drawn that frame,
so late answers mean that frames are queueing, in ssh or anywhere else, and fewer should be sent.
"""

import math
import threading
from collections import deque

SLACK = 0.04  # seconds of queueing that nobody notices
FASTEST_FPS = 60
LOST_AFTER = 5.0  # seconds; an answer that late is not coming
BLIND_RATE = 120_000  # bytes a second, for a terminal that does not answer
BLIND_BURST = 0.1  # seconds' worth


class Link:
    """Times are passed in. Answers come from the input thread, and the rest from the app's."""

    def __init__(self) -> None:
        self._asked: deque[float] = deque()
        self._round_trip: float | None = None  # the quickest seen; None until an answer comes
        self._window = 2  # frames that may be on their way
        self._busy_until = 0.0
        self._answers = threading.Condition()

    @property
    def answers(self) -> bool:
        return self._round_trip is not None

    def sent(self, size: int, now: float) -> None:
        self._busy_until = max(self._busy_until, now) + size / BLIND_RATE

    def asked(self, now: float) -> None:
        with self._answers:
            self._asked.append(now)

    def answered(self, now: float) -> None:
        with self._answers:
            if not self._asked:
                return
            took = now - self._asked.popleft()
            self._round_trip = min(took, self._round_trip or math.inf)
            widest = 2 + math.ceil(self._round_trip * FASTEST_FPS)
            if took < self._round_trip + SLACK:
                self._window = min(self._window + 1, widest)
            else:
                self._window = max(min(self._window, len(self._asked) + 1) - 1, 1)
            self._answers.notify_all()

    def has_room(self, now: float) -> bool:
        with self._answers:
            if self._round_trip is None:
                return self._busy_until < now + BLIND_BURST
            if self._asked and now - self._asked[0] > LOST_AFTER:
                self._asked.popleft()
            on_time = not self._asked or now - self._asked[0] < self._round_trip + SLACK
            return on_time and len(self._asked) < self._window

    def drain(self, patience: float) -> None:
        """Wait for the answers on their way, or the shell would get them as typing."""
        with self._answers:
            self._answers.wait_for(lambda: not self._asked, patience)
            self._asked.clear()
