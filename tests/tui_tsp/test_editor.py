from pathlib import Path

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

import cities
from cities import Route
from tests.problems import scattered
from tui_tsp.draft import Draft
from tui_tsp.source import Source


async def editing(viewer):
    await viewer.press("e")
    await viewer.state("editing")
    return viewer.app.screen


async def test_editing_by_keys_then_saving_and_solving(watch):
    async with watch("usa:5") as viewer:
        draft = (await editing(viewer)).draft
        original = draft.problem
        await viewer.press("space")
        assert len(draft.problem) == 6
        added = draft.problem.lat_lon[5]
        await viewer.press("space", "shift+left", "space")
        assert draft.problem.lat_lon[5, 1] < added[1] - 1
        await viewer.press("d", "d", "u", "u", "u")
        assert draft.problem is original
        await viewer.press("f", *"boise", "enter")
        await viewer.sees("editing .* 6 cities +unsaved")
        await viewer.press("w", "enter")
        await viewer.sees("Saved cities.csv")
        await viewer.press("escape")
        await viewer.sees("done .* 6 cities")
        assert "Boise" in viewer.lane.result.names
    saved = cities.load("cities.csv")
    assert list(saved.names) == list(draft.problem.names)
    assert np.array_equal(saved.lat_lon, draft.problem.lat_lon)


async def test_edits_can_be_saved_again_but_never_over_the_input(watch):
    Path("mine.csv").write_text(text := "x,y\n0,0\n9,0\n0,9\n9,9\n")
    async with watch("mine.csv") as viewer:
        await editing(viewer)
        await viewer.press("space", "w", *"mine.csv", "enter")
        await viewer.sees("mine.csv.* input")
        await viewer.press("ctrl+u", *"more.csv", "enter")
        await viewer.sees("Saved more.csv")
        await viewer.press("shift+up", "space", "w", "enter")
        await viewer.sees("more.csv exists")
        await viewer.press("y")
        await viewer.until(lambda: len(cities.load("more.csv")) == 6)
        await viewer.state("editing")
        await viewer.press("escape")
        await viewer.sees("done .* 6 cities")
        await viewer.press("w")
        await viewer.sees("Write the tour")
        await viewer.press(*"mine.csv", "enter")
        await viewer.sees("mine.csv.* input")
    assert Path("mine.csv").read_text() == text


async def test_each_of_several_cities_in_a_cell_can_be_reached_and_undo_outlasts_solving(watch):
    Path("twins.csv").write_text("name,x,y\nP,0,0\nQ,0,0\nR,5,9\nS,9,0\n")
    async with watch("twins.csv") as viewer:
        draft = (await editing(viewer)).draft
        await viewer.press("n", "n", "d", "escape")
        await viewer.sees("done .* 3 cities")
        assert list(draft.problem.names) == ["P", "R", "S"]
        await editing(viewer)
        await viewer.press("u")
        assert not draft.unsaved


def test_a_saved_draft_has_a_source_that_gives_the_same_problem(tmp_path):
    source = Source("usa:6", start="New York", end="3")
    draft, path = Draft(source, source.load()), str(tmp_path / "cities.csv")
    draft.remove(0)
    cities.save_cities(path, draft.problem)
    draft.saved_as(path)
    assert draft.source.load().route == draft.problem.route == Route(False, None, 1)


async def test_editing_by_mouse(watch):
    async with watch("circle:6") as viewer:
        editor = await editing(viewer)
        await viewer.pilot.click(editor.map, offset=(50, 12))
        await viewer.sees("7 cities")
        await viewer.pilot.mouse_down(editor.map, offset=(50, 12))
        await viewer.pilot.hover(editor.map, offset=(44, 10))
        await viewer.pilot.mouse_up(editor.map, offset=(44, 10))
        await viewer.until(lambda: editor.map.sheet.cell(6) == (44, 10))
        await viewer.pilot.click(editor.map, offset=(44, 10), button=3)
        await viewer.sees("6 cities")


async def test_unsaved_edits_are_never_dropped_without_asking(watch):
    async with watch("usa:5") as viewer:
        await editing(viewer)
        await viewer.press("space", "q")
        await viewer.sees("not saved")
        await viewer.press("n", "escape")
        await viewer.sees("done .* 6 cities +unsaved")
        await viewer.press("c", *"usa:9", "enter")
        await viewer.sees("not saved")
        await viewer.press("escape")
        assert len(viewer.app.workspace.problem) == 6
        await viewer.press("ctrl+c")
        await viewer.sees("not saved")
        await viewer.press("y")
    assert len(viewer.app.return_value[0].tour) == 6


async def test_a_matrix_is_drawn_as_inferred_and_cannot_be_edited(watch):
    Path("m.csv").write_text(",A,B,C,D\nA,0,1,2,2\nB,1,0,1,2\nC,2,1,0,1\nD,2,2,1,0\n")
    async with watch("m.csv") as viewer:
        await viewer.sees("positions inferred")
        await viewer.press("e")
        await viewer.sees("These distances are a matrix")


@given(st.lists(st.integers(0, 99), max_size=6))
def test_removing_cities_keeps_every_fact_with_its_own_city(removals):
    names = list("ABCDEFGH")
    problem = scattered(
        8,
        names=names,
        columns={"note": names},
        route=Route(False, 2, 6),
        fixed_edges=np.array([[4, 7]], np.int32),
    )
    draft = Draft(Source("test"), problem)
    for city in removals:
        draft.remove(city % len(draft.problem))
    left = draft.problem
    assert list(left.columns["note"]) == list(left.names)
    assert np.array_equal(left.xy, problem.xy[[names.index(name) for name in left.names]])
    for end, name in ((left.route.start, "C"), (left.route.end, "G")):
        assert end == (left.names.index(name) if name in left.names else None)
    fixed = [[left.name(a), left.name(b)] for a, b in left.fixed_edges]
    assert fixed == [["E", "H"]] * ({"E", "H"} <= set(left.names))
