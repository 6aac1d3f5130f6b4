"""Over ssh and into a recording."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median

from benchmarks import screen
from benchmarks.harness import Bench, Figure
from tests.ssh import SSHD, over_ssh
from tests.terminal import TSP_TUI, Terminal


def measure(bench: Bench) -> Iterator[Figure]:
    with Terminal(TSP_TUI) as terminal:
        started = screen.await_bytes(terminal, b"running")
        seconds = screen.await_bytes(terminal, b"done") - started
        yield Figure(
            "output, default run, 120x36", len(terminal.output) / seconds / 1e3, "KB/s", 80
        )
        yield Figure("length of the default run", seconds, "s")
    if SSHD:
        for rate, most in ((32, 0.5), (128, 0.2)):
            for method in ("ring", "boltzmann"):  # the default, and the one that changes most cells
                yield Figure(
                    f"pause shows, {rate} KB/s, {method}", pause_time(rate, method), "s", most
                )
        with remote(round_trip=0.15) as terminal:
            terminal.wait(1)
            yield Figure(
                "frames a second, 150 ms round trip", screen.frame_rate(terminal), at_least=25
            )
    if shutil.which("asciinema"):
        yield from recording()


@contextmanager
def remote(*arguments: str, **link: float) -> Iterator[Terminal]:
    command = ["env", "COLORTERM=truecolor", TSP_TUI, *arguments]
    with (
        tempfile.TemporaryDirectory() as folder,
        over_ssh(folder, command, **link) as ssh,
        Terminal(*ssh) as terminal,
    ):
        screen.await_bytes(terminal, b"running")
        yield terminal


def pause_time(kilobytes: int, method: str) -> float:
    times = []
    with remote("-m", method, rate=1000 * kilobytes) as terminal:
        for _ in range(3):
            terminal.wait(2)
            times.append(screen.reply_time(terminal, " ", b"paused"))
            terminal.type(" ")
    return median(times)


def recording() -> Iterator[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        cast, env = Path(folder, "demo.cast"), {"ASCIINEMA_CONFIG_HOME": folder}
        record = ("asciinema", "rec", "-q", "-c", f"{TSP_TUI} demo", str(cast))
        with Terminal(*record, size=(100, 30), env=env) as terminal:
            terminal.exit_code()
        yield Figure("the demo's recording, 100x30", cast.stat().st_size / 1e6, "MB", 5)
        yield Figure("length of the demo", json.loads(cast.read_text().splitlines()[-1])[0], "s")
