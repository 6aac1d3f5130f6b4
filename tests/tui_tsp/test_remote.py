"""Through the real ssh, asciinema and tmux."""

import json
import os
import shutil
import subprocess

import psutil
import pytest

import cities
import solvers
from tests.ssh import SSHD, over_ssh
from tests.terminal import TSP_TUI, Terminal, all_gone
from tui_tsp.demo import ACTS

LEAVE_SCREEN = b"\x1b[?1049l"


def needs(program, found=None):
    return pytest.mark.skipif(
        not (found or shutil.which(program)), reason=f"{program} is not installed"
    )


@needs("sshd", SSHD)
def test_a_slow_link_gets_fewer_frames_and_the_same_result(tmp_path):
    command = [TSP_TUI, "usa:30", "--speed", "5"]
    with over_ssh(tmp_path, command, 16_000, 0.05) as ssh, Terminal(*ssh) as terminal:
        terminal.expect("done")
        terminal.type("q")
        assert terminal.exit_code() == 0
    length = solvers.solve(cities.load("usa:30"), "ring").length
    assert f"Length: {length:,.0f} km".encode() in terminal.output
    assert 3 < terminal.output.count(b"\x1b[6n") < 70  # unhindered, there would be ninety frames
    assert b"^[" not in terminal.output


@needs("sshd", SSHD)
def test_a_dropped_connection_leaves_no_process(tmp_path):
    note = tmp_path / "pid"
    command = ["sh", "-c", f"echo $$ > {note}; exec {TSP_TUI} --speed 0.1"]
    with over_ssh(tmp_path, command) as ssh, Terminal(*ssh) as terminal:
        terminal.expect("running")
        app = psutil.Process(int(note.read_text()))
        family = [app, *app.children(recursive=True)]
        terminal.process.kill()
        assert len(family) > 1 and all_gone(family)


def last_screen(terminal):
    """What the app showed just before it gave the terminal back."""
    assert terminal.exit_code() == 0
    del terminal.output[terminal.output.rindex(LEAVE_SCREEN) :]
    terminal.rewind()
    return terminal.text


@needs("asciinema")
def test_the_demo_is_recorded_and_replays_to_the_same_screen(tmp_path):
    cast, env = tmp_path / "demo.cast", {"ASCIINEMA_CONFIG_HOME": str(tmp_path)}
    record = ("asciinema", "rec", "-q", "-c", f"{TSP_TUI} demo --speed 8", cast)
    with Terminal(*record, size=(100, 30), env=env) as terminal:
        live = last_screen(terminal)
    with Terminal("asciinema", "play", "-s", "1000", cast, size=(100, 30), env=env) as terminal:
        assert last_screen(terminal) == live
    assert "done" in live and ACTS[-1].narration in live
    recorded = "".join(json.loads(line)[2] for line in cast.read_text().splitlines()[1:])
    assert "\x1b[6n" not in recorded, "a replay would ask its viewer's terminal"
    assert "ompiling" not in recorded.partition("\x1b[?1049h")[2]
    first = solvers.solve(cities.load(ACTS[0].source), ACTS[0].methods[0])
    assert f"{first.length:,.0f} km" in recorded.rpartition(LEAVE_SCREEN.decode())[2]


@needs("tmux")
def test_inside_tmux(tmp_path):
    tmux = ("tmux", "-u", "-f", os.devnull, "-S", tmp_path / "socket")
    try:
        with Terminal(*tmux, "new-session", f"{TSP_TUI} usa:20 --speed 0.1") as terminal:
            terminal.expect("(?s)running.*Seattle.*[⠁-⣿]")
            terminal.type(" ")
            terminal.expect("paused")
            terminal.type("q")
            assert terminal.exit_code() == 0
    finally:
        subprocess.run([*tmux, "kill-server"], capture_output=True)
