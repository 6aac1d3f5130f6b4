"""Measuring the app from outside, in a pseudo-terminal. Nothing is decoded while the clock runs."""

import time
from statistics import median

from tests.terminal import Terminal

FRAME_END = b"\x1b[6n"  # the app asks where the cursor is after each update that it sends
SAME_FRAME = 0.004  # seconds; updates this close together count once
QUIET = 0.3  # seconds without output, after which a key is taken to have had its whole effect


def await_bytes(terminal: Terminal, wanted: bytes, since: int = 0) -> float:
    """The time at which they came."""
    deadline = time.perf_counter() + 120
    while wanted not in terminal.output[since:]:
        assert time.perf_counter() < deadline, terminal.text
        terminal.read(1)
    return time.perf_counter()


def frame_rate(terminal: Terminal, seconds: float = 4) -> float:
    frames, last, deadline = 0, 0.0, time.perf_counter() + seconds
    while (left := deadline - time.perf_counter()) > 0:
        seen = len(terminal.output)
        if terminal.read(left) and FRAME_END in terminal.output[seen:]:
            frames += time.perf_counter() - last > SAME_FRAME
            last = time.perf_counter()
    return frames / seconds


def reply_time(terminal: Terminal, key: str, wanted: bytes) -> float:
    seen, pressed = len(terminal.output), time.perf_counter()
    terminal.type(key)
    return await_bytes(terminal, wanted, seen) - pressed


def label_time(terminal: Terminal, presses: int = 9) -> float:
    """The median time for `l` to bring the labels back, on a map of the US."""
    times = []
    for _ in range(presses):
        terminal.type("l")
        terminal.wait(0.11)
        times.append(reply_time(terminal, "l", b"Denver"))
    return median(times)


def settle(terminal: Terminal) -> float:
    """Read until all is quiet, and give the time of the last output."""
    last = time.perf_counter()
    while terminal.read(QUIET):
        last = time.perf_counter()
    return last


def settling_time(terminal: Terminal, key: str) -> float:
    """From a key to the last byte that it causes, on a screen that is otherwise still."""
    pressed = time.perf_counter()
    terminal.type(key)
    return settle(terminal) - pressed


def megabytes(terminal: Terminal) -> float:
    return sum(process.memory_info().rss for process in terminal.family()) / 1e6


def processor_seconds(terminal: Terminal) -> float:
    return sum(sum(process.cpu_times()[:2]) for process in terminal.family())
