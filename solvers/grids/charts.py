"""The charts that every grid of neurons has."""

from solvers.method import Chart

LENGTH = Chart(
    "tour length",
    ("length",),
    "The tour read from the grid as it stands, repaired where the grid is undecided.",
    measure="length",
)
ENERGY = Chart("energy", ("energy",), "The length that the grid believes in, plus its penalties.")
