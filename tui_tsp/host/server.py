"""The solver process: pickled requests on standard input, and replies on standard output."""

import os
import pickle
import subprocess
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue

from cities import InputError
from tui_tsp.host.process import spawn
from tui_tsp.host.stage import COMPILING, ERRANDS, Request, Stage

COMPILER_PATIENCE = 20  # seconds that an errand waits to find its kernels compiled for it


class Server:
    def __init__(self) -> None:
        self.requests: SimpleQueue[Request] = SimpleQueue()
        self.replies = os.fdopen(os.dup(1), "wb")
        os.dup2(2, 1)  # so that a stray print cannot garble a reply
        self.writing = threading.Lock()
        self.compiling = False
        self.compiler: subprocess.Popen[bytes] | None = None

    def listen(self) -> None:
        """On its own thread, so that the dashboard's end is ours too, even in mid-compile."""
        try:
            while True:
                self.requests.put(pickle.load(sys.stdin.buffer))
        finally:
            os._exit(0)

    def serve(self, first_method: str) -> None:
        threading.Thread(target=self.listen, daemon=True).start()
        from solvers.kernels.compiler import wake
        from solvers.stopwatch import on_compiling
        from solvers.warm_up import needs_warming

        if needs_warming():
            self.compiler = spawn("tui_tsp.host.compiler", first_method, stdout=subprocess.DEVNULL)
            threading.Thread(target=self.compiler.wait, daemon=True).start()
        wake()  # while the dashboard is still loading
        stage: Stage | None = None
        with on_compiling(lambda: self.announce(compiling=True)):
            while request := self.requests.get():
                if request.problem is not None:
                    if stage:
                        stage.abandoned = True
                    stage = Stage(request.problem, self.wait_for_compiler)
                if request.action in ERRANDS:
                    threading.Thread(target=self.answer, args=(stage, request), daemon=True).start()
                else:
                    self.answer(stage, request)

    def wait_for_compiler(self) -> None:
        if self.compiler:
            with suppress(subprocess.TimeoutExpired):
                self.compiler.wait(COMPILER_PATIENCE)

    def answer(self, stage: Stage | None, request: Request) -> None:
        error = value = None
        try:
            value = request.action(stage, *request.args, **request.kwargs)
        except InputError as refusal:
            error = f"{refusal}."
        except Exception as failure:  # whatever it is, the dashboard shows it and carries on
            error = f"The solver failed: {type(failure).__name__}: {failure}"
        self.announce(compiling=False)
        self.reply(request.number, error, value)

    def announce(self, compiling: bool) -> None:
        if compiling != self.compiling and threading.current_thread() is threading.main_thread():
            self.compiling = compiling
            self.reply(COMPILING, None, compiling)

    def reply(self, number: int, error: str | None, value: object) -> None:
        with self.writing:
            pickle.dump((number, error, value), self.replies, pickle.HIGHEST_PROTOCOL)
            self.replies.flush()


if __name__ == "__main__":
    Server().serve(sys.argv[1])
