"""Textual's driver for this platform, made thrifty, patient with slow links and quick to leave."""

import os
import select
import sys
import threading
import time
from typing import TYPE_CHECKING, Any

from textual import events
from textual.message import Message

from tui_tsp.terminal.abilities import AsciiStandIns, is_recording
from tui_tsp.terminal.differ import CODE, Differ
from tui_tsp.terminal.link import Link

if TYPE_CHECKING or sys.platform != "win32":
    from textual.drivers.linux_driver import LinuxDriver as PlatformDriver
else:
    from textual.drivers.windows_driver import WindowsDriver as PlatformDriver

WHERE_IS_THE_CURSOR = "\x1b[6n"
PARTING_PATIENCE, MUTE_PATIENCE = 3.0, 0.3  # seconds


class TerminalDriver(PlatformDriver):
    def __init__(self, *args: Any, link: Link, ascii_only: bool, **options: Any) -> None:
        super().__init__(*args, **options)
        self._link = link
        self._stand_ins = AsciiStandIns() if ascii_only else None
        self._differ: Differ | None = None
        self._recording = is_recording()
        self._listening = False
        if hasattr(select, "poll"):
            threading.Thread(target=leave_on_hang_up, daemon=True).start()

    def start_application_mode(self) -> None:
        self._differ = None
        super().start_application_mode()  # type: ignore[no-untyped-call]
        self._listening = not self._recording  # a replay would put our questions to its viewer
        self._ask()

    def _ask(self) -> None:
        if self._listening:
            self._link.asked(time.perf_counter())
            super().write(WHERE_IS_THE_CURSOR)

    def write(self, data: str) -> None:
        if self._recording and data.endswith("$p"):
            return
        if self._stand_ins is not None:
            data = data.translate(self._stand_ins)
        if not ((start := CODE.match(data)) and start[2] == "H"):
            super().write(data)
        elif data := self._shorten(data):
            super().write(data)
            self._link.sent(len(data.encode()), time.perf_counter())
            if self._link.answers:
                self._ask()

    def _shorten(self, update: str) -> str:
        differ = self._differ
        if differ is None or differ.worn:
            differ = self._differ = Differ(*self._app.size)
        if (shorter := differ.shorten(update)) is None:
            self._differ = None
        return update if shorter is None else shorter

    def forget_screen(self) -> None:
        """After a resize, there is no knowing what the terminal shows."""
        self._differ = None

    def process_message(self, message: Message) -> None:
        if isinstance(message, events.CursorPosition):
            self._link.answered(time.perf_counter())
        else:
            super().process_message(message)

    def disable_input(self) -> None:
        if self._listening:
            self._listening = False
            self._link.drain(PARTING_PATIENCE if self._link.answers else MUTE_PATIENCE)
        super().disable_input()


def leave_on_hang_up() -> None:
    """Where SIGHUP is ignored or never sent, Textual would wait for ever on a dead terminal."""
    watch = select.poll()
    watch.register(0, select.POLLHUP)
    if any(event & select.POLLHUP for _, event in watch.poll()):
        os._exit(1)
