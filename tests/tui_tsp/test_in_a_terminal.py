"""The installed command in a real pseudo-terminal."""

import re
import signal
import subprocess
import sys
import termios

import pytest

import cities
import solvers
from tests.terminal import TSP_TUI, Terminal, all_gone

SLOWLY = (TSP_TUI, "usa:20", "--speed", "0.1")
BRAILLE = re.compile("[⠁-⣿]")


def patched(*lines):
    """The command, with some Python run first."""
    script = "\n".join([*lines, "from tui_tsp.__main__ import main", "main()"])
    return sys.executable, "-c", script


def assert_restored(terminal):
    output = bytes(terminal.output)
    for mode in (b"1049", b"1000", b"1003", b"1006", b"2004"):
        assert output.rfind(b"\x1b[?%bl" % mode) > output.rfind(b"\x1b[?%bh" % mode) >= 0
    assert output.rfind(b"\x1b[?25h") > output.rfind(b"\x1b[?25l")
    assert termios.tcgetattr(terminal.slave) == terminal.modes_at_start
    assert b"^[" not in output, "an answer from the terminal was echoed"


def test_a_run_ends_with_its_route_in_the_shell_and_never_imported_numba():
    check = "import atexit, sys; atexit.register(lambda: print('numba:', 'numba' in sys.modules))"
    with Terminal(*patched(check), "usa:12", "--speed", "max", "--quit-when-done") as terminal:
        assert terminal.exit_code() == 0
        assert_restored(terminal)
    shell = terminal.output.rpartition(b"\x1b[?1049l")[2].decode()
    expected = solvers.solve(cities.load("usa:12"), "ring")
    assert re.search(".*".join(expected.names), shell, re.DOTALL)
    assert f"Length: {expected.length:,.0f} km" in shell and "numba: False" in shell


def test_a_paused_app_is_silent():
    with Terminal(TSP_TUI, "usa13", "--speed", "0.1") as terminal:
        terminal.expect("running.*(?s:.*)above the optimum")
        terminal.type(" ")
        terminal.expect("paused")
        terminal.until(lambda: not terminal.read(1))  # a second with nothing to read
        assert "paused" in terminal.text


@pytest.mark.parametrize("how", ["q", "\x03", "\x11", signal.SIGTERM, signal.SIGKILL, "hang up"])
def test_no_process_outlives_the_app(how):
    with Terminal(*SLOWLY) as terminal:
        terminal.expect("running")
        family = terminal.family()
        if how == "hang up":
            terminal.hang_up()
        elif isinstance(how, str):
            terminal.type(how)
        else:
            terminal.process.send_signal(how)
        if how not in ("hang up", signal.SIGKILL):
            assert terminal.exit_code() == (143 if how == signal.SIGTERM else 0)
            assert_restored(terminal)
        assert len(family) > 1 and all_gone(family)


def test_an_internal_error_still_restores_the_terminal():
    sabotage = "from tui_tsp.screens.dashboard import Dashboard as D; D.action_fit = lambda _: 1/0"
    with Terminal(*patched(sabotage), *SLOWLY[1:]) as terminal:
        terminal.expect("running")
        family = terminal.family()
        terminal.type("0")
        assert terminal.exit_code() == 1
        assert_restored(terminal)
        assert all_gone(family)


def test_ctrl_z_and_fg():
    with Terminal("bash", "--norc", "-i", env={"PS1": "shell> ", "HISTFILE": ""}) as terminal:
        terminal.type(" ".join(SLOWLY) + "\n")
        terminal.expect("running")
        terminal.type("\x1a")
        terminal.until(lambda: terminal.output.endswith(b"shell> "))
        terminal.screen.reset()
        terminal.type("fg\n")
        terminal.expect("(?s)running.*Seattle")
        terminal.type(" ")
        terminal.expect("paused")
        terminal.type("q")
        terminal.expect("Length: ")
        assert b"not found" not in terminal.output


def test_keys_work_after_a_pipe_and_the_route_can_go_to_a_file(tmp_path):
    command = f"printf 'Boston\\nMiami\\nDenver\\nReno\\n' | {TSP_TUI} - --paused > route.txt"
    with Terminal("sh", "-c", command, cwd=tmp_path) as terminal:
        terminal.expect("ready .* 4 cities")
        terminal.resize(90, 26)
        terminal.expect(r"q quit \Z")
        terminal.type("q")
        assert terminal.exit_code() == 0
    route = (tmp_path / "route.txt").read_text()
    assert "Denver" in route and "\x1b" not in route


@pytest.mark.parametrize(
    ("env", "codec"),
    [({"LANG": "C", "TERM": "xterm"}, "ascii"), ({"TERM": "linux"}, "cp437")],
)
def test_plain_terminals_get_glyphs_that_they_have(env, codec):
    with Terminal(TSP_TUI, "de:30", "--speed", "max", env=env | {"COLORTERM": ""}) as terminal:
        terminal.expect("done")
        terminal.type("m")
        terminal.expect("Method")
    assert terminal.output.decode().encode(codec)
    assert not re.search(rb"[34]8;[25];", terminal.output), "more than 16 colours"


def test_no_color_means_none():
    with Terminal(*SLOWLY, env={"NO_COLOR": "1"}) as terminal:
        terminal.expect("running")
        terminal.type("o")
        terminal.expect("Options")
    codes = b";".join(re.findall(rb"\x1b\[([\d;]+)m", terminal.output)).split(b";")
    assert set(map(int, codes)) <= {0, 1, 2, 4, 7, 39, 49}


def test_a_terminal_that_answers_no_questions_is_served_too():
    with Terminal(TSP_TUI, "usa:12", "--speed", "max", answers=False) as terminal:
        terminal.expect("done")
        assert BRAILLE.search(terminal.text)
        terminal.type("q")
        assert terminal.exit_code() == 0


def test_with_no_terminal_it_says_to_use_solve():
    done = subprocess.run([TSP_TUI], capture_output=True, text=True, stdin=subprocess.DEVNULL)
    assert done.returncode == 1 and "tsp-tui solve" in done.stderr and not done.stdout


def test_ctrl_c_in_solve_prints_the_best_so_far():
    with Terminal(TSP_TUI, "solve", "random:2000", "--time-limit", "200") as terminal:
        terminal.expect(r"\] +\d+%  lk")
        terminal.type("\x03")
        assert terminal.exit_code() == 0
        assert re.search("(?s)Stopped early.*more; -o FILE.*Length: ", terminal.output.decode())
