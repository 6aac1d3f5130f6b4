"""Memory over many method switches and a long run: python -m benchmarks.soak MINUTES"""

import sys
import time
from itertools import cycle, islice

from benchmarks import screen
from tests.terminal import TSP_TUI, Terminal


def soak(minutes: float) -> None:
    with Terminal(TSP_TUI) as terminal:
        terminal.expect("running")
        digits = cycle("123456789")
        for switches in range(20, 101, 20):
            for digit in islice(digits, 20):
                terminal.type(digit)
                terminal.wait(0.5)
            print(f"{switches} switches: {screen.megabytes(terminal):.0f} MB", flush=True)
        started = time.perf_counter()
        while (elapsed := (time.perf_counter() - started) / 60) < minutes:
            for digit in islice(digits, 4):
                terminal.type(digit)
                terminal.wait(15)
            print(f"{elapsed + 1:.0f} minutes: {screen.megabytes(terminal):.0f} MB", flush=True)


if __name__ == "__main__":
    soak(float(sys.argv[1]))
