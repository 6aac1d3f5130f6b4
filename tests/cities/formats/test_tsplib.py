import numpy as np
import pytest

import cities

NODES = "DIMENSION: 3\nEDGE_WEIGHT_TYPE: EUC_2D\nNODE_COORD_SECTION\n1 0 0\n2 3 0\n3 3 4\n"
WEIGHTS = (
    "DIMENSION: {}\nEDGE_WEIGHT_TYPE: EXPLICIT\nEDGE_WEIGHT_FORMAT: {}\nEDGE_WEIGHT_SECTION\n{}"
)


@pytest.mark.parametrize("order", ["ROW", "COL"])
@pytest.mark.parametrize("diagonal", ["", "DIAG_"])
@pytest.mark.parametrize("side", ["UPPER", "LOWER"])
def test_every_triangle(read, side, diagonal, order):
    def weight(a, b):
        return 10 * min(a, b) + max(a, b)

    cells = [(a, b) if order == "ROW" else (b, a) for a in range(5) for b in range(5)]
    listed = [
        weight(row, column)
        for row, column in cells
        if (diagonal if row == column else (row < column) == (side == "UPPER"))
    ]
    problem = read(WEIGHTS.format(5, f"{side}_{diagonal}{order}", " ".join(map(str, listed))))
    assert problem.matrix.tolist() == [
        [weight(a, b) * (a != b) for a in range(5)] for b in range(5)
    ]


def test_att_rounds_up(read):
    assert read(NODES.replace("EUC_2D", "ATT")).legs([0, 1, 2]).tolist() == [1, 2, 2]


@pytest.mark.parametrize(
    "change",
    [
        ("SECTION", "SECTION :"),
        ("DIMENSION: 3\n", ""),
        ("DIMENSION", "NAME: a: b\nBEST_KNOWN : 12\nDIMENSION"),
        ("3 3 4\n", "3\t3\t4\n\nEOF\nnotes after the end"),
        ("EDGE_WEIGHT_TYPE: EUC_2D", "edge_weight_type : euc_2d"),
    ],
)
def test_quirks(read, change):
    assert read(NODES.replace(*change)).length([0, 1, 2]) == 12


def test_own_node_numbers_are_kept(read, tmp_path):
    problem = read(NODES.replace("\n3 3", "\n0 3") + "FIXED_EDGES_SECTION\n0 1\n-1\n")
    assert problem.names == ["1", "2", "0"]
    assert problem.fixed_edges.tolist() == [[2, 0]]
    cities.save(path := tmp_path / "own.tour", problem, [2, 0, 1])
    assert "TOUR_SECTION\n0\n1\n2\n-1" in path.read_text()
    assert cities.load_tour(path, problem)[1].tolist() == [2, 0, 1]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (NODES.replace("2 3 0", "2 3"), "line 5: expected a node's number and two coordinates"),
        (NODES.replace("2 3 0", "2 3 o"), 'line 5: "o" is not a number'),
        (NODES.replace("2 3 0", "2 3 nan"), "line 5: y is nan"),
        (NODES.replace("2 3 0", "2 1e200 0"), "line 5: x is 1e+200, which is beyond the limit"),
        (NODES.replace("2 3 0", "1 3 0"), "line 5: node 1 is listed twice"),
        (NODES.replace("2 3 0", "two 3 0"), 'line 5: "two 3 0" is neither'),
        (NODES.replace(": 3", ": 2"), "DIMENSION is 2 but 3 nodes are listed"),
        (NODES.replace(": 3", ": 2000000000"), "more than 1,000,000 cities"),
        (NODES.replace("EUC_2D", "GEO").replace("3 3 4", "3 300 4"), "line 6: latitude 300"),
        ("TYPE: CVRP\n" + NODES, "line 1: TYPE CVRP is not supported"),
        (NODES + "EDGE_DATA_SECTION\n1 2\n", "line 7: EDGE_DATA_SECTION is not supported"),
        (NODES + "FIXED_EDGES_SECTION\n1 9\n-1", "line 8: a fixed edge ends at node 9"),
        (NODES + "FIXED_EDGES_SECTION\n2 2\n-1", "close a loop at city 2"),
        (NODES.partition("NODE")[0], "there is no NODE_COORD_SECTION"),
        ("TYPE: TOUR\nTOUR_SECTION\n1 2 3", "this is a tour"),
        (WEIGHTS.format(3, "UPPER_ROW", "1 2"), "needs 3 weights, but 2 are listed"),
        (WEIGHTS.format(3, "UPPER_ROW", "1 2 3 4"), "but more are listed"),
        (WEIGHTS.format(3, "LOWER_ROW", "1\n2 -3"), "line 6: the distance from 3 to 2 is -3"),
        (WEIGHTS.format(3, "SPIRAL", "1 2 3"), "EDGE_WEIGHT_FORMAT SPIRAL is not supported"),
        (WEIGHTS.format(5001, "UPPER_ROW", "1"), "may have 5,000 cities"),
    ],
)
def test_refusals(refusal, text, message):
    assert message in refusal(text)


def test_the_diagonal_is_ignored_whatever_it_holds(read):
    problem = read(WEIGHTS.format(2, "FULL_MATRIX", "-1 5\n7 inf"))
    assert np.array_equal(problem.matrix, [[0, 5], [7, 0]])
