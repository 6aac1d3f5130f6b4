"""A one-line progress bar on stderr, shown only on a terminal."""

import sys
import time

import click

WIDTH = 30
PATIENCE = 0.2  # seconds; a job that is over by then needs no bar


class ProgressLine:
    def __init__(self) -> None:
        self._started = time.perf_counter()
        self._shown = ""

    def __enter__(self) -> "ProgressLine":
        return self

    def __exit__(self, *_: object) -> None:
        if self._shown:
            self.say("")

    def say(self, text: str) -> None:
        if sys.stderr.isatty() and text != self._shown:
            click.echo(f"\r\x1b[K{text}", err=True, nl=False)
            self._shown = text

    def show(self, label: str, share: float) -> None:
        if time.perf_counter() - self._started > PATIENCE:
            self.say(f"[{'#' * int(share * WIDTH):.<{WIDTH}}] {share:4.0%}  {label}")

    def compiling(self) -> None:
        self.say("compiling (first use only)...")
