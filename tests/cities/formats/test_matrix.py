import numpy as np
import pytest

MATRIX = [[0, 5, 3, 8], [5, 0, 4, 6], [3, 4, 0, 7], [8, 6, 7, 0]]


def lines(text):
    return text.replace("/", "\n")


@pytest.mark.parametrize(
    "text",
    [
        "from,A,B,C,D/A,0,5,3,8/B,5,0,4,6/C,3,4,0,7/D,8,6,7,0",
        "Distances 2024//,,A,B,C,D/,A,-,5,3,8/,B,5,-,4,6/,C,3,4,-,7/,D,8,6,7,-",
        "A B C D/A 0 5 3 8/B 5 0 4 6/C 3 4 0 7/D 8 6 7 0",
        ",d,c,b,a/A,8,3,5,0/B,6,4,0,5/C,7,0,4,3/D,0,7,6,8",
        ",A,B,C,D/A,0,,,/B,5,0,,/C,3,4,0,/D,8,6,7,0",
        ",A,B,C,D/A/B,5/C,3,4/D,8,6,7",
        ",A,B,C,D/B,5/C,3,4/D,8,6,7",
        ",A,B,C,D/A,,5,3,8/B,,,4,6/C,,,,7/D,,,,",
        ",A,B,C,D/A,,5,3,8/B,,,4,6/C,,,,7",
        ",A,B,C,D/A,0,5,3,8/B,0,4,6/C,0,7/D,0",
        ",A,B,C,D/A,0,5,3,8/B,0,0,4,6/C,0,0,0,7/D,0,0,0,0",
        ",A,B,C/B,5/C,3,4/D,8,6,7",
        ",B,C,D/A,5,3,8/B,,4,6/C,,,7",
        "A,B,C,D/0,5,3,8/5,0,4,6/3,4,0,7/8,6,7,0",
        "A,0,5,3,8/B,5,0,4,6/C,3,4,0,7/D,8,6,7,0",
        "A/B,5/C,3,4/D,8,6,7",
        ";A;B;C;D/A;0;5,0;3,00;8/B;5;0;4;6/C;3;4;0;7/D;8;6;7;0",
    ],
)
def test_named_matrices(read, text):
    problem = read(lines(text))
    assert (problem.matrix.tolist(), problem.names) == (MATRIX, list("ABCD"))


@pytest.mark.parametrize(
    "text",
    [
        "0 5 3 8/5 0 4 6/3 4 0 7/8 6 7 0",
        "4/999 5 3 8/5 999 4 6/3 4 999 7/8 6 7 999",
        ",5,3,8/5,,4,6/3,4,,7/8,6,7,",
        ",1,2,3,4/1,0,5,3,8/2,5,0,4,6/3,3,4,0,7/4,8,6,7,0",
        "0/5 0/3 4 0/8 6 7 0",
        "5/3 4/8 6 7",
        "0 5 3 8/0 4 6/0 7/0",
        "5 3 8/4 6/7",
        ",5,3,8/,,4,6/,,,7",
        str(MATRIX),
    ],
)
def test_unnamed_matrices(read, text):
    problem = read(lines(text))
    assert (problem.matrix.tolist(), problem.names) == (MATRIX, ())


def test_directions_are_kept_and_x_and_y_may_be_names(read):
    problem = read(lines(",X,Y,Z/X,0,1,2/Y,3,0,4/Z,5,6,0"))
    assert problem.matrix.tolist() == [[0, 1, 2], [3, 0, 4], [5, 6, 0]]


def test_the_corner_may_give_the_unit(read):
    assert read(lines("miles,A,B/A,0,10/B,10,0"), unit="km").matrix[0, 1] == pytest.approx(16.09344)


@pytest.mark.parametrize("named", [False, True])
def test_a_matrix_longer_than_the_rows_that_are_sampled(read, named):
    matrix = np.random.default_rng(1).integers(1, 999, (90, 90)) * (1 - np.eye(90, dtype=int))
    rows = [[f"c{at}"] * named + list(map(str, row)) for at, row in enumerate(matrix)]
    rows = [["", *(row[0] for row in rows)]] * named + rows
    assert np.array_equal(read("\n".join(map(",".join, rows))).matrix, matrix)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (",A,B,C/A,0,1,2/B,1,0,/C,2,3,0", "line 3: the distance from B to C is missing"),
        (",A,B,C/A,0,1,2/B,1,0,-3/C,2,3,0", "line 3: the distance from B to C is -3, which is neg"),
        (",A,B,C/A,0,1,2/B,1,0,3/C,2,inf,0", "line 4: the distance from C to B is inf"),
        (",A,B,C/A,0,1,2/B,1,0,far/C,2,3,0", 'line 3: a distance is "far"'),
        (",A,B,C/A,0,1,2/B,1,0,3", 'the column "C" has no row; is the file cut off?'),
        (",A,B,C/A,0,1,2/B,1,0,3/C,2,3,0/Total,3,4,5", 'line 5: the row "Total" has no column'),
        ("0,5,3,8/5,0,4,6/3,4,0,7", "line 1: a distance matrix is square"),
        ("/".join(["0" + ",1" * 5000] * 3), "may have 5,000 cities"),
    ],
    ids=lambda value: value[:40],
)
def test_refusals(refusal, text, message):
    assert message in refusal(lines(text))


def test_a_title_gives_the_unit_and_crosses_mark_the_diagonal(read):
    problem = read("Distances in miles\n,A,B,C\nA,x,5,7\nB,5,x,3\nC,7,3,x")
    assert (problem.unit, problem.length([0, 1, 2])) == ("mi", 15)
