import json
import shlex
from pathlib import Path

import pytest
from click.testing import CliRunner

import cities
import solvers
from solvers.registry import METHOD_NAMES
from tui_tsp.commands.main import tsp_tui
from tui_tsp.drawing import plot
from tui_tsp.widgets.lines import Timeline


async def test_the_ring_is_watched_to_the_result_that_solve_gives(watch):
    async with watch("usa:50", size=(80, 24)) as viewer:
        await viewer.state("done")
        await viewer.sees("at most .*% above the best possible")
        status = viewer.text.split("\n")[0]
        expected = solvers.solve(cities.load("usa:50"), "ring")
        for fact in ("ring", "50 cities", "seed 1", "refine", "step", "100%", "max", " km"):
            assert fact in status
        assert f"{expected.length:,.0f}" in status
        for words in ("ring length", "learning rate", "radius", "city picks", "Seattle"):
            assert words in viewer.text
        await viewer.press("l")
        assert "Seattle" not in viewer.text
        await viewer.press("q")
    assert viewer.app.return_value[0].tour == expected.tour


async def test_the_transport_keys(watch):
    async with watch(speed="0.1", playing=False) as viewer:
        await viewer.state("ready")
        await viewer.press(".", ".", ".", ",")
        await viewer.sees(r"paused .* step 2 ")
        await viewer.sees("A city is picked")
        for key, state in [("space", "running"), ("space", "paused"), ("x", "stopped")]:
            await viewer.press(key)
            await viewer.state(state)
        await viewer.press("s", "ctrl+p", *"pause", "enter")
        await viewer.sees(r"\A *(paused|ready) .*(?s:.*)space (resume|start)")
        await viewer.press("r", "+")
        await viewer.sees("running .* seed 2 .* 0.25x")
        await viewer.press("space")
        await viewer.pilot.click(Timeline, offset=(30, 0))
        await viewer.settled()
        assert viewer.lane.shown.progress == pytest.approx(0.5, abs=0.03)
        await viewer.press("s")
        await viewer.state("running")
        assert viewer.lane.shown.progress < 0.4


async def test_rewinding_brings_back_the_whole_picture(watch):
    plot.figure()  # or the charts could appear halfway through
    async with watch("usa13", playing=False) as viewer:
        await viewer.sees("above the optimum")
        await viewer.press("]", "]", "]")
        await viewer.settled()
        await viewer.press(".")
        await viewer.settled()
        earlier = viewer.text
        await viewer.press(".", ".", ".")
        await viewer.settled()
        assert viewer.text != earlier
        await viewer.press(",", ",", ",")
        await viewer.settled()
        assert viewer.text == earlier


async def test_every_method_runs_with_its_own_charts(watch):
    async with watch("usa:12", size=(160, 44)) as viewer:
        for digit, name in enumerate(METHOD_NAMES, 1):
            await viewer.press(*([str(digit)] if digit < 10 else ["m", "end", "enter"]))
            await viewer.sees(rf"\A *done +{name} ")
            for chart in solvers.describe(name).charts:
                await viewer.sees(chart.title)


async def test_a_method_that_cannot_take_the_problem_is_a_message(watch):
    async with watch("usa:300", playing=False) as viewer:
        await viewer.press("3")
        await viewer.sees("hopfield takes at most")
        assert viewer.lane.job.method == "ring"


async def test_polish_and_the_best_tour_known(watch):
    async with watch("usa:40", playing=False) as viewer:
        await viewer.state("ready")
        await viewer.press("x", "b")
        await viewer.sees("best known: ")
        before = viewer.lane.result.length
        await viewer.press("p")
        await viewer.sees(rf"(?s)done +ring\+lk.*Polished from {before:,.0f} to ")
        assert viewer.lane.result.length < before


async def test_the_options_show_a_command_that_repeats_the_run(watch):
    async with watch() as viewer:
        await viewer.press("o", *"99")
        await viewer.sees("nodes must be 1 to 10")
        await viewer.press("backspace", "down", *"20", "up", "up", "7")
        command = "tsp-tui usa:20 -m ring --seed 7 --set nodes=9.0 --set epochs=20"
        await viewer.sees(command)
        await viewer.press("enter")
        await viewer.sees("done .* seed 7")
        repeated = CliRunner().invoke(tsp_tui, ["solve", *shlex.split(command)[1:], "--json"])
        assert json.loads(repeated.stdout)["tour"] == viewer.lane.result.tour


async def test_help_explains_the_method_and_lists_the_keys(watch):
    async with watch(size=(120, 50)) as viewer:
        await viewer.press("?")
        await viewer.sees("(?s)Self-organising ring.*The charts.*Try this")
        await viewer.press("tab")
        await viewer.sees("Overlay the best tour known")
        await viewer.press("escape", "ctrl+p", *"dark or")
        await viewer.sees("Dark or light")
        await viewer.press("enter")
        await viewer.until(lambda: viewer.app.theme == "light")


async def test_a_bad_file_leaves_the_problem_and_a_good_one_replaces_it(watch):
    Path("bad.csv").write_text("name,lat,lon\nA,1,2\nB,95,400\n")
    Path("good.csv").write_text("name,x,y\n[/north],0,9\n[b]x\x1b[2J,5,5\n東京,9,0\nD,0,0\n")
    async with watch() as viewer:
        await viewer.press("c", *"bad.csv", "enter")
        await viewer.sees("bad.csv: line 3")
        assert len(viewer.app.workspace.problem) == 20
        await viewer.press("tab", "tab", "end", "enter")
        await viewer.sees("done .* 4 cities")
        assert "[/north]" in viewer.text and "東京" in viewer.text and "\x1b" not in viewer.text


async def test_a_country_is_found_by_name_and_then_given_a_size(watch):
    async with watch() as viewer:
        await viewer.press("c", *"portug", "enter")
        await viewer.sees("How many")
        await viewer.press(*"12", "enter")
        await viewer.sees("(?s)done .* pt:12 .*Lisbon")


async def test_writing_offers_the_polished_tour_and_asks_before_replacing(watch):
    Path("route.csv").write_text("precious")
    async with watch(playing=False) as viewer:
        await viewer.state("ready")
        await viewer.press("w")
        await viewer.sees("(?s)polished.*as ring found it")
        await viewer.press("enter")
        await viewer.sees("route.csv exists")
        await viewer.press("enter")
        await viewer.sees("Write the tour")
        assert Path("route.csv").read_text() == "precious"
        await viewer.press("enter")
        await viewer.sees("route.csv exists")
        await viewer.press("y")
        await viewer.sees("Saved route.csv")
    problem, tour = cities.load_tour("route.csv", cities.load("usa:20"))
    assert problem.length(tour) == pytest.approx(solvers.solve(problem).length)


async def test_zooming_panning_and_pointing(watch):
    async with watch("usa:300", playing=False) as viewer:
        await viewer.state("ready")
        view = viewer.app.screen.maps[0]
        fitted = str(view.canvas)
        await viewer.press("z", "z", "left")
        assert str(view.canvas) != fitted and "0 fit" in viewer.text
        await viewer.press("0")
        assert str(view.canvas) == fitted
        city = next(city for city in range(299, 0, -1) if view.geography.name(city) not in fitted)
        await viewer.pilot.hover(view, offset=view.sheet.cell(city))
        await viewer.sees(view.geography.name(view.pointed))
        assert view.sheet.cell(view.pointed) == view.sheet.cell(city)


async def test_small_windows_lose_the_charts_first_and_then_say_so(watch):
    async with watch() as viewer:
        await viewer.state("done")
        await viewer.pilot.resize_terminal(60, 18)
        await viewer.until(lambda: "ring length" not in viewer.text and "●" in viewer.text)
        await viewer.pilot.resize_terminal(20, 5)
        await viewer.sees("Too small")
        await viewer.pilot.resize_terminal(200, 50)
        await viewer.sees("(?s)ring length.*Miami")


async def test_a_dead_solver_is_reported_and_started_again(watch, host):
    async with watch(speed="0.1") as viewer:
        await viewer.state("running")
        host.child.kill()
        await viewer.sees("(?s)failed .*The solver process died")
        (kept,) = await viewer.app.screen.results()
        assert kept.length == pytest.approx(viewer.lane.latest.length)
        await viewer.press("s")
        await viewer.state("running")


async def test_a_race_ranks_its_methods_and_returns(watch):
    async with watch("usa13", size=(120, 36)) as viewer:
        await viewer.press("v", "2", "enter")
        await viewer.sees("done +race")
        await viewer.sees(r"1 \w+ +7,293 +0.00% .* m?s")
        assert {lane.job.method for lane in viewer.app.screen.player.lanes} == {
            "ring", "elastic", "lk",
        }  # fmt: skip
        await viewer.press("k")
        await viewer.sees("done +race .* clock ")
        assert viewer.app.screen.player.clock == max(
            lane.shown.seconds for lane in viewer.app.screen.player.lanes
        )
        await viewer.press("w")
        await viewer.sees(r"7,293 mi +as \w+ found it")
        await viewer.press("escape")
        await viewer.sees("done +race")
        await viewer.press("escape")
        await viewer.sees("ring length")
