"""A clock for solver time, which leaves out the time spent compiling or loading kernels."""

import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from numba.core import event


class _CompilerClock(threading.local):
    """How long this thread has spent inside numba's compiler."""

    seconds = 0.0
    depth = 0

    def enter(self) -> None:
        if self.depth == 0:
            self.seconds -= time.perf_counter()
        self.depth += 1

    def leave(self) -> None:
        self.depth -= 1
        if self.depth == 0:
            self.seconds += time.perf_counter()


class _Listener(event.Listener):  # type: ignore[misc]
    def __init__(self, started: Callable[[], object], ended: Callable[[], object]) -> None:
        self._started, self._ended = started, ended

    def on_start(self, _: object) -> None:
        self._started()

    def on_end(self, _: object) -> None:
        self._ended()


_compiler = _CompilerClock()
event.register(
    "numba:compiler_lock", _Listener(lambda: _compiler.enter(), lambda: _compiler.leave())
)


@contextmanager
def on_compiling(notify: Callable[[], object]) -> Iterator[None]:
    """Call `notify` whenever a kernel is missing from the cache and has to be compiled."""
    with event.install_listener("numba:compile", _Listener(notify, lambda: None)):
        yield


def _working_time() -> float:
    return time.perf_counter() - _compiler.seconds


class Stopwatch:
    """Runs inside `with`."""

    def __init__(self) -> None:
        self._banked = 0.0
        self._started: float | None = None

    def __enter__(self) -> None:
        self._started = _working_time()

    def __exit__(self, *_: object) -> None:
        self._banked, self._started = self.seconds, None

    @property
    def seconds(self) -> float:
        return self._banked + (0.0 if self._started is None else _working_time() - self._started)
