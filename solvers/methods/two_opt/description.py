"""What the textbook baseline is, and what can be changed about it."""

from dataclasses import dataclass

from solvers.method import Chart, Method, parameter


@dataclass(frozen=True)
class Settings:
    start: str = parameter(
        "nearest", "How the first tour picks each next city.", choices=("nearest", "random")
    )


METHOD = Method(
    name="two-opt",
    title="nearest neighbour and 2-opt",
    summary="Always go to the nearest city, then uncross the tour. The textbook baseline.",
    explanation=(
        "From a random city, go to the nearest one not yet visited, and again, until none is "
        "left. This starts well and ends badly: the cities that were passed by have to be "
        "fetched with long edges.\n\n"
        "2-opt then takes two edges out and joins the two pieces the other way round, whenever "
        "that is shorter. On a plane, two edges that cross can always be improved like this, "
        "and so can some that do not.\n\n"
        "It ends at a 2-optimal tour: no exchange of any two edges shortens it. That is a local "
        "optimum, usually several per cent longer than the best tour. Every cleverer method is "
        "a way of not getting stuck there."
    ),
    rule=(
        "next = the nearest city not yet visited\n"
        "replace a-b and c-d by a-c and b-d\n"
        "  if d(a,c) + d(b,d) < d(a,b) + d(c,d)"
    ),
    citation="Flood, 1956; Croes, 1958",
    experiment="Set start to random, and watch 2-opt comb out a tangle. Is the end much worse?",
    step="move",
    settings=Settings,
    charts=(
        Chart(
            "tour length",
            ("length",),
            "The path so far, and then the whole tour.",
            measure="length",
        ),
        Chart(
            "edge added",
            ("edge",),
            "The latest edge, or the longer of an exchange's two.",
            kind="scatter",
            measure="length",
        ),
        Chart(
            "gain",
            ("gain",),
            "What the latest exchange saved.",
            kind="scatter",
            measure="length",
        ),
        Chart(
            "longest edge",
            ("longest",),
            "The worst edge so far: nearest neighbour makes it, and 2-opt removes it.",
            measure="length",
        ),
    ),
    most_cities=50_000,
)
