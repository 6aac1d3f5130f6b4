from dataclasses import replace
from itertools import permutations

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cities
from cities import Route
from cities.route import route_fault

NAMES = ["São Paulo", "Well", "Well", "Portland", "Portland", "2"]
STATES = {"state": ["SP", "", "", "OR", "ME", ""]}
PROBLEM = cities.from_points(np.zeros((6, 2)), NAMES, STATES)


@pytest.mark.parametrize(
    ("options", "route"),
    [
        ({"start": " SAO paulo"}, Route(True, 0)),
        ({"start": "3", "open": True}, Route(False, 2)),
        ({"end": "portland, me"}, Route(False, None, 4)),
        ({"start": "2", "end": 2}, Route(False, 5, 1)),
        ({"start": "São Paulo", "end": "1"}, Route(True, 0)),
    ],
)
def test_ends_by_name_or_number(options, route):
    assert cities.with_route(PROBLEM, **options).route == route


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"start": "well"}, "use a number: 2 or 3"),
        ({"start": "Sao Paolo"}, 'did you mean "São Paulo"'),
        ({"end": 7}, "their numbers are 1 to 6"),
        ({"start": 1, "end": 1, "open": True}, "cannot end where it starts"),
    ],
)
def test_ends_that_are_refused(options, message):
    with pytest.raises(cities.InputError, match=message):
        cities.with_route(PROBLEM, **options)


CITY = st.integers(0, 3)


@settings(max_examples=300)
@given(
    st.lists(st.tuples(CITY, CITY).filter(lambda edge: edge[0] != edge[1]), max_size=4),
    st.booleans(),
    st.sampled_from(
        [Route(), Route(False), Route(False, 0), Route(False, None, 1), Route(False, 0, 1)]
    ),
)
def test_fixed_edges_are_refused_just_when_no_route_has_them(edges, directed, route):
    problem = cities.from_matrix(1 + directed * np.tri(4))
    problem = replace(problem, fixed_edges=np.array(edges, np.int32).reshape(-1, 2), route=route)
    possible = any(not route_fault(problem, np.array(order)) for order in permutations(range(4)))
    start, end = (None if city is None else city + 1 for city in (route.start, route.end))
    try:
        cities.with_route(problem, start=start, end=end, open=not route.closed)
    except cities.InputError:
        assert not possible
    else:
        assert possible
