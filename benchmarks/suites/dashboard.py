"""The app in a terminal: start-up, frames, keys, rest and memory."""

import tempfile
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks import screen
from benchmarks.harness import Bench, Figure
from solvers.registry import METHOD_NAMES
from tests.terminal import TSP_TUI, Terminal

LARGE = (200, 50)
ESCAPE = "\x1b[27u"
KEY_GROUPS = {
    "step and jump": tuple(".,]["),
    "zoom and pan": ("z", "z", "\x1b[C", "\x1b[A", "Z", "n", "0"),
}
DIALOGS = {
    "m": b"two-opt",
    "o": b"epochs",
    "c": b"capitals",
    "?": b"node",
    "v": b"two-opt",
    "e": b"cursor",
}


def measure(bench: Bench) -> Iterator[Figure]:
    yield from starting()
    yield from resting()
    usa13509 = [problem.source for problem in bench.public("usa13509")]
    for source in ("usa:50", *usa13509):
        for fps in (30, 60):
            what = f"frames a second, 200x50, {Path(source).stem}, --fps {fps}"
            yield Figure(what, round(frames(source, "--fps", str(fps))), at_least=fps)
    yield Figure("frames a second, 200x50, four-way race", round(frames("race")), at_least=30)
    rates = {name: frames("usa:100", "-m", name) for name in METHOD_NAMES}
    slowest = min(rates, key=rates.get)
    yield Figure(
        "frames a second, 200x50, usa:100, worst method",
        round(rates[slowest]),
        note=f"{slowest}; a frame with no change is not sent",
    )
    yield Figure("frames a second, 200x50, random:100000", round(frames("random:100000")))
    yield from exploring("usa:100", 50)
    for problem in bench.public("pla85900"):
        yield from exploring(problem.source, 150)


def start_times(env: dict[str, str] | None = None) -> tuple[float, float, float | None]:
    """Of the first frame and the first move; and of a key in between, on a first launch."""
    with Terminal(TSP_TUI, env=env) as terminal:
        shown = screen.await_bytes(terminal, b"Denver")
        key = screen.label_time(terminal, presses=5) if env else None
        screen.await_bytes(terminal, b"step")
        terminal.expect(r"running .* step [1-9]")
        moving = screen.await_bytes(terminal, b"")
        return shown - terminal.started, moving - terminal.started, key


def starting() -> Iterator[Figure]:
    shown, moving, _ = zip(*(start_times() for _ in range(5)), strict=True)
    yield Figure("first frame, warm", median(shown), "s", 0.7)
    yield Figure("ring moving, warm", median(moving), "s", 1.2)
    with tempfile.TemporaryDirectory() as empty:
        _, moved, key = start_times({"TSP_TUI_CACHE": empty})
    yield Figure("ring moving, first launch", moved, "s", 5)
    yield Figure("key to screen, while compiling", 1000 * key, "ms", 30)


def resting() -> Iterator[Figure]:
    with Terminal(TSP_TUI) as terminal:
        screen.await_bytes(terminal, b"running")
        terminal.wait(1)
        yield Figure("key to screen, while running", 1000 * screen.label_time(terminal), "ms", 30)
        for state, keys in (("paused", " "), ("done", "+++ ")):
            terminal.type(keys)
            terminal.expect(state)
            screen.settle(terminal)
            spent, sent = screen.processor_seconds(terminal), len(terminal.output)
            terminal.wait(4)
            share = 100 * (screen.processor_seconds(terminal) - spent) / 4
            yield Figure(
                f"CPU, {state}", share, "%", 1, note=f"{len(terminal.output) - sent} bytes sent"
            )
        yield Figure("memory, all processes, usa:50", screen.megabytes(terminal), "MB", 300)


def frames(*arguments: str) -> float:
    with Terminal(TSP_TUI, *arguments, size=LARGE) as terminal:
        screen.await_bytes(terminal, b"running")
        terminal.wait(1.5)
        return screen.frame_rate(terminal)


def exploring(source: str, most_ms: float) -> Iterator[Figure]:
    """Each key's median of three. The slowest of a group counts."""
    with Terminal(TSP_TUI, source) as terminal:
        screen.await_bytes(terminal, b"running")
        terminal.wait(4)
        terminal.type(" ")
        screen.settle(terminal)
        name = Path(source).stem
        for group, keys in KEY_GROUPS.items():
            rounds = [[screen.settling_time(terminal, key) for key in keys] for _ in range(3)]
            seconds = max(map(median, zip(*rounds, strict=True)))
            yield Figure(f"slowest key, {group}, {name}", 1000 * seconds, "ms", most_ms)
        times = {key: [opening_time(terminal, key) for _ in range(3)] for key in DIALOGS}
        key = max(times, key=lambda key: median(times[key]))
        first = max(each[0] for each in times.values())
        note = f"`{key}`; a first opening takes up to {1000 * first:.0f} ms"
        yield Figure(
            f"slowest key, dialogs and editor, {name}",
            1000 * median(times[key]),
            "ms",
            most_ms,
            note=note,
        )


def opening_time(terminal: Terminal, key: str) -> float:
    seconds = screen.reply_time(terminal, key, DIALOGS[key])
    screen.settle(terminal)
    screen.settling_time(terminal, ESCAPE)
    return seconds
