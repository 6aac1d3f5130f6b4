import csv
import json
import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

import cities
import solvers
from solvers.registry import METHOD_NAMES
from tests.terminal import TSP_TUI
from tui_tsp.commands.main import tsp_tui


@pytest.fixture(autouse=True)
def in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def run(words, stdin=None):
    return CliRunner().invoke(tsp_tui, words.split(), input=stdin, catch_exceptions=False)


def answer(words, stdin=None):
    return json.loads(run(f"{words} --json", stdin).stdout)


def test_solve_prints_the_documented_object():
    found = answer("solve usa13")
    assert list(found) == [
        "source", "cities", "method", "seed", "length", "unit", "tour", "names", "optimum",
        "lower_bound", "closed", "repaired", "phases", "seconds",
    ]  # fmt: skip
    assert (found["method"], found["length"], found["optimum"]) == ("lk", 7293, 7293)
    assert found["tour"] == solvers.solve(cities.load("usa13")).tour


def test_the_itinerary_adds_up_and_says_what_distances_are():
    rows, summary = run("solve usa:6 --unit mi --start Chicago").stdout.split("\n\n")
    first, *later = rows.split("\n")[1:]
    legs, totals = zip(*(row.replace(",", "").split()[-2:] for row in later), strict=True)
    assert first.split() == ["1", "Chicago"] and "Chicago" in later[-1]
    assert sum(map(float, legs)) == pytest.approx(float(totals[-1]), abs=0.5)
    assert " mi, optimal" in summary and "not roads" in summary


def test_polish_and_bound_are_reported_apart_from_the_method():
    found = answer("solve usa:60 -m ring --set refine=0 --polish --bound")
    assert list(found["phases"]) == ["ring", "polish"]
    assert found["lower_bound"] <= found["length"] == found["phases"]["polish"]
    assert found["length"] < found["phases"]["ring"]


def test_an_open_path_keeps_its_ends():
    found = answer("solve capitals --start Boston --end Sacramento")
    assert (found["names"][0], found["names"][-1], found["closed"]) == (
        "Boston",
        "Sacramento",
        False,
    )


@pytest.mark.parametrize("name", ["route.csv", "route.tour", "route.json"])
def test_score_reads_back_what_solve_wrote(name):
    length = answer(f"solve usa:25 -o {name}")["length"]
    assert answer(f"score usa:25 {name}")["length"] == pytest.approx(length)


def test_the_trace_holds_the_charts_series():
    run("solve usa:10 -m ring --trace trace.csv")
    rows = list(csv.DictReader(Path("trace.csv").read_text().splitlines()))
    assert list(rows[0]) == ["step", "progress", "length", "rate", "radius"]
    assert float(rows[0]["radius"]) > float(rows[300]["radius"])


def test_a_problem_can_be_piped_in():
    assert answer("solve -", "x,y\n0,0\n3,4\n0,4\n3,0\n")["length"] == 14


def test_compare_tabulates_consecutive_seeds():
    words = "compare usa13 -m ring -m lk --runs 2 --seed 5 --set ring.refine=0"
    runs = answer(words)
    assert [(each["method"], each["seed"]) for each in runs] == [
        ("ring", 5), ("ring", 6), ("lk", 5), ("lk", 6),
    ]  # fmt: skip
    assert [each["tour"] for each in answer(f"{words} --jobs 2")] == [each["tour"] for each in runs]
    assert run(words).stdout.split("\n")[2].split()[:6] == ["lk", *["7,293"] * 3, "0.00%", "100%"]


@pytest.mark.parametrize("name", METHOD_NAMES)
def test_methods_explains_each_with_its_parameters(name):
    assert name in run("methods").stdout
    page = run(f"methods {name}").stdout
    assert all(f"{each}=" in page for each in solvers.describe(name).parameters)


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("solve missing.csv", "missing.csv"),
        ("solve usa:1000000", "usa"),
        ("solve usa:9 -m rung", "no method 'rung'"),
        ("solve usa:9 -m ring --set rate=7", "rate must be"),
        ("solve usa:9 --set colour=red", "no parameter 'colour'"),
        ("solve usa:9 --set depth", "NAME=VALUE"),
        ("solve usa:9 --seed -1", "seed"),
        ("solve usa:9 --time-limit nan", "time limit"),
        ("solve usa:9 --start Atlantis", "Atlantis"),
        ("solve usa:9 -m ring --open", "use lk"),
        ("solve usa:500 -m hopfield", "use lk"),
        ("solve usa:9 -o route.doc", ".doc"),
        ("solve usa:9 -o nowhere/route.csv", "nowhere"),
        ("solve usa:9 --colour", "--colour"),
        ("score usa:9 missing.tour", "missing.tour"),
        ("compare usa:9 -m lk --set rate=1", "rate"),
        ("race -m ring", "two to four"),
        ("--speed warp", "speed"),
    ],
)
def test_bad_input_gets_a_line_or_two_that_name_the_cause(words, cause):
    result = run(words)
    assert result.exit_code != 0 and not result.stdout
    assert cause in result.stderr and len(result.stderr.splitlines()) <= 2


def test_the_input_is_never_written_over():
    Path("stops.csv").write_text(text := "x,y\n0,0\n1,1\n2,0\n")
    for option in ("-o", "--trace"):
        assert run(f"solve stops.csv {option} ./stops.csv").exit_code == 1
    assert Path("stops.csv").read_text() == text


def test_a_closed_pipe_is_left_quietly():
    command = f"{TSP_TUI} solve random:5000 --time-limit 0.01 | head -n 1"
    done = subprocess.run(command, shell=True, capture_output=True, text=True)
    assert "stop" in done.stdout and done.stderr == ""


def test_the_commands_need_no_posix_only_module():
    hide = (
        "import sys; sys.modules |= dict.fromkeys(['fcntl', 'termios', 'tty', 'pty', 'resource'])"
    )
    script = f"{hide}; from tui_tsp.__main__ import main; main()"
    done = subprocess.run([sys.executable, "-c", script, "solve", "usa13"], capture_output=True)
    assert b"7,293" in done.stdout, done.stderr
