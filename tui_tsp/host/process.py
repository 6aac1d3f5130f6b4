"""The dashboard's end of the solver process. Nothing here imports numba."""

import asyncio
import itertools
import pickle
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from typing import Any, Concatenate, ParamSpec, TypeVar, cast

from cities import Problem
from tui_tsp.host.stage import COMPILING, Request, Stage

P = ParamSpec("P")
T = TypeVar("T")


class SolverError(Exception):
    """The solver process died, or a solver in it raised an error."""


def spawn(module: str, *arguments: str, stdout: int) -> "subprocess.Popen[bytes]":
    """A child that ends when its standard input does, and so cannot outlive us."""
    return subprocess.Popen(
        [sys.executable, "-P", "-m", module, *arguments],
        stdin=subprocess.PIPE,
        stdout=stdout,
        stderr=subprocess.DEVNULL,
        start_new_session=True,  # the terminal's signals are for the dashboard
    )


class SolverProcess:
    """Calls methods of a `Stage` in the child, which is started again if it has died."""

    def __init__(self, first_method: str) -> None:
        self.compiling = False
        self.on_compiling: Callable[[], object] = lambda: None  # both are called from a thread
        self.on_death: Callable[[], object] = lambda: None
        self._first_method = first_method
        self._numbers = itertools.count()
        self._sender = ThreadPoolExecutor(1)  # a large problem must not hold up the screen
        self._lock = threading.Lock()
        self._start()

    def _start(self) -> None:
        self.child = spawn("tui_tsp.host.server", self._first_method, stdout=subprocess.PIPE)
        self._alive = True
        self._problem: Problem | None = None
        self._waiting: dict[int, Future[Any]] = {}
        threading.Thread(target=self._listen, daemon=True).start()

    async def call(
        self,
        problem: Problem,
        action: Callable[Concatenate[Stage, P], T],
        *args: P.args,
        **kwargs: P.kwargs,
    ) -> T:
        with self._lock:
            if not self._alive:
                self._start()
            reply: Future[T] = self._ask(problem, action, args, kwargs)
        return await asyncio.wrap_future(reply)

    def forget(self, keys: list[str]) -> None:
        """Free some runs, without waiting."""
        with self._lock:
            if self._alive and self._problem is not None:
                self._ask(self._problem, Stage.forget, (keys,), {})

    def _ask(
        self,
        problem: Problem,
        action: Callable[..., T],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
    ) -> Future[T]:
        number, news = next(self._numbers), None if problem is self._problem else problem
        reply: Future[T] = Future()
        reply.set_running_or_notify_cancel()  # so that it can be answered after its caller has gone
        self._waiting[number], self._problem = reply, problem
        self._sender.submit(self._send, self.child, Request(number, news, action, args, kwargs))
        return reply

    @staticmethod
    def _send(child: "subprocess.Popen[bytes]", request: Request) -> None:
        assert child.stdin is not None
        with suppress(OSError):  # the listener reports a dead child
            pickle.dump(request, child.stdin, pickle.HIGHEST_PROTOCOL)
            child.stdin.flush()

    def _listen(self) -> None:
        child = self.child
        assert child.stdin is not None
        with suppress(EOFError, OSError, pickle.UnpicklingError), cast(Any, child.stdout) as pipe:
            while True:
                self._receive(*pickle.load(pipe))
        child.kill()
        child.wait()
        with suppress(OSError):
            child.stdin.close()
        with self._lock:
            self._alive = self.compiling = False
            for reply in self._waiting.values():
                reply.set_exception(SolverError("The solver process died."))
        self.on_death()

    def _receive(self, number: int, error: str | None, value: Any) -> None:
        if number == COMPILING:
            self.compiling = value
            self.on_compiling()
        elif error:
            self._waiting.pop(number).set_exception(SolverError(error))
        else:
            self._waiting.pop(number).set_result(value)

    def close(self) -> None:
        self.on_compiling = self.on_death = lambda: None
        self.child.kill()
        self.child.wait()
        self._sender.shutdown(cancel_futures=True)
