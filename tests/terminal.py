"""A program in a real pseudo-terminal, and the screen that a user would see."""

import fcntl
import os
import re
import select
import signal
import struct
import subprocess
import sys
import termios
import time
from contextlib import suppress
from pathlib import Path

import psutil
import pyte

TSP_TUI = str(Path(sys.executable).with_name("tsp-tui"))
PATIENCE = float(os.environ.get("TEST_PATIENCE", 240))  # seconds; only a first compile needs many
FRAME = b"\x1b[?2026h"
ANSWERS = {b"\x1b[6n": b"\x1b[1;1R", b"\x1b[?2026$p": b"\x1b[?2026;2$y"}
QUESTION = re.compile(b"|".join(map(re.escape, ANSWERS)))
KITTY_KEYBOARD = re.compile(rb"\x1b\[[<>]\d*u")  # pyte would print part of these
UNSET = ("NO_COLOR", "LC_ALL", "LC_CTYPE", "COLUMNS", "LINES", "TMUX", "PYTHONDONTWRITEBYTECODE")


class Terminal:
    def __init__(self, *command, size=(120, 36), env=None, answers=True, cwd=None):
        self.output = bytearray()
        self.screen = pyte.Screen(*size)
        self._stream = pyte.ByteStream(self.screen)
        self._answers, self._scanned, self._shown = answers, 0, 0
        self.master, self.slave = os.openpty()
        self.resize(*size)
        self.modes_at_start = termios.tcgetattr(self.slave)
        inherited = {name: value for name, value in os.environ.items() if name not in UNSET}
        usual = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}
        self.started = time.perf_counter()
        self.process = subprocess.Popen(
            command,
            stdin=self.slave,
            stdout=self.slave,
            stderr=self.slave,
            cwd=cwd,
            env=inherited | usual | (env or {}),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for process in self.family():
            with suppress(psutil.NoSuchProcess):
                process.send_signal(signal.SIGKILL)
        self.process.wait()
        self.hang_up()
        os.close(self.slave)

    def family(self):
        """The program and all that it has started."""
        if self.process.poll() is not None:
            return []
        leader = psutil.Process(self.process.pid)
        return [leader, *leader.children(recursive=True)]

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def type(self, keys):
        os.write(self.master, keys.encode())

    def hang_up(self):
        if self.master is not None:
            os.close(self.master)
            self.master = None

    def read(self, timeout):
        """Take in what there is, answering questions as a terminal does. False if nothing came."""
        if not select.select([self.master], [], [], max(timeout, 0))[0]:
            return False
        self.output += os.read(self.master, 1 << 16)
        for question in list(QUESTION.finditer(bytes(self.output[self._scanned :]))):
            if self._answers:
                os.write(self.master, ANSWERS[question[0]])
        last_escape = self.output.rfind(b"\x1b", max(self._scanned, len(self.output) - 9))
        unfinished = last_escape >= 0 and not QUESTION.match(self.output, last_escape)
        self._scanned = last_escape if unfinished else len(self.output)
        return True

    def wait(self, seconds):
        deadline = time.perf_counter() + seconds
        while (left := deadline - time.perf_counter()) > 0:
            self.read(left)

    @property
    def text(self):
        self._stream.feed(KITTY_KEYBOARD.sub(b"", self.output[self._shown :]))
        self._shown = len(self.output)
        rows = (self.screen.buffer[row] for row in range(self.screen.lines))
        return "\n".join("".join(row[x].data for x in range(self.screen.columns)) for row in rows)

    def rewind(self):
        """Have `text` work the screen out again, from the first byte."""
        self.screen.reset()
        self._stream, self._shown = pyte.ByteStream(self.screen), 0

    def until(self, happened, patience=PATIENCE):
        deadline = time.perf_counter() + patience
        while not happened():
            assert time.perf_counter() < deadline, f"still waiting, with this screen:\n{self.text}"
            if self.read(0.02):
                while self.read(0) and len(self.output) - self._shown < 1 << 16:
                    pass
            elif self.process.poll() is not None:
                assert happened(), f"the program has ended, with this screen:\n{self.text}"

    def expect(self, pattern, patience=PATIENCE):
        """Wait for a regular expression to show on the screen."""
        self.until(lambda: re.search(pattern, self.text), patience)

    def exit_code(self):
        self.until(lambda: self.process.poll() is not None)
        while self.read(0.05):
            pass
        return self.process.returncode


def all_gone(processes, patience=10):
    def running(process):
        with suppress(psutil.NoSuchProcess):
            return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
        return False

    deadline = time.perf_counter() + patience
    while any(map(running, processes)) and time.perf_counter() < deadline:
        time.sleep(0.02)
    return not any(map(running, processes))
