import numpy as np
import pytest

from cities import InputError
from cities.sets import built_in, catalogue, country_sets
from tests.cities.globe import places


@pytest.mark.parametrize("entry", catalogue(), ids=lambda entry: entry.name)
def test_every_set_comes_in_its_stated_sizes(entry):
    assert len(built_in(entry.name)) == entry.usual
    for size in (entry.smallest, min(entry.largest, 40_000)):
        problem = built_in(f"{entry.name}:{size}")
        assert problem.plane.shape == (size, 2)
        assert np.isfinite(problem.plane).all()
    with pytest.raises(InputError, match=f"{entry.largest:,}"):
        built_in(f"{entry.name}:{entry.largest + 1}")


def test_every_country_has_a_set_on_its_map():
    entries = country_sets()
    assert len(entries) > 230
    for entry in entries:
        problem = built_in(entry.name)
        assert len(problem) == len(problem.names) == entry.usual
        assert problem.projection == built_in(f"{entry.name}:1").projection


@pytest.mark.parametrize("text", ["", "route.csv", "-", "C:\\stops", "usa:5/x.csv", "atlantis:5"])
def test_other_text_is_not_a_set(text):
    assert built_in(text) is None


@pytest.mark.parametrize(
    "text", ["usa:", "usa:0", "usa:-3", "usa:many", "de:²", "grid:" + "9" * 5000]
)
def test_a_bad_size_is_told_the_range(text):
    with pytest.raises(InputError, match="from 1 to"):
        built_in(text)


def test_an_unknown_country_code_is_named():
    with pytest.raises(InputError, match="zz is not a country"):
        built_in("zz:20")


def test_everyday_spellings_of_a_set():
    assert built_in("US:20").names == built_in("usa:20").names
    assert built_in("uk:20").names == built_in("gb:20").names
    assert built_in("usa:1,000").source == "usa:1000"


def test_small_sets_are_well_known_and_spread_out():
    problem = built_in("usa:50")
    assert problem.names[:3] == ["New York", "Los Angeles", "Chicago"]
    assert {"Seattle", "Miami", "Washington", "Denver"} < set(problem.names)
    assert np.sort(problem.distance_matrix())[:, 1].min() > 100
    assert problem.distances(0, 1) == pytest.approx(3936, abs=10)
    assert not {"Brooklyn", "Queens", "The Bronx"} & set(built_in("usa:500").names)


def test_the_whole_us_set_is_the_lower_48():
    problem = built_in(f"usa:{catalogue()[0].largest}")
    assert len(problem) > 16_000
    assert (
        len(set(problem.columns["state"]) - {"AK", "HI"})
        == len(set(problem.columns["state"]))
        == 49
    )
    assert "New South Memphis" not in problem.names


def test_capitals_are_one_to_a_state():
    problem = built_in("capitals")
    states = dict(zip(problem.names, problem.columns["state"], strict=True))
    assert len(set(states.values())) == 48
    assert (states["Springfield"], states["Pierre"]) == ("IL", "SD")


def test_published_optima():
    usa13 = built_in("usa13")
    assert usa13.length([0, 7, 2, 3, 4, 12, 6, 8, 1, 11, 10, 5, 9]) == 7293
    real = places(*usa13.lat_lon).in_unit("mi").distance_matrix()
    assert np.median(np.abs(real - usa13.matrix), axis=1).max() < 30  # a few entries are far off
    assert built_in("hopfield10").length([0, 3, 4, 5, 6, 7, 8, 9, 1, 2]) == pytest.approx(2.690671)


@pytest.mark.parametrize("name", ["random", "clusters", "circle", "grid"])
def test_patterns_repeat_and_their_order_gives_nothing_away(name):
    problem = built_in(f"{name}:300")
    assert np.array_equal(problem.xy, built_in(f"{name}:300").xy)
    assert len(np.unique(problem.xy, axis=0)) == 300
    assert problem.legs(np.arange(300)).mean() > 0.85 * problem.distance_matrix().mean()
