from dataclasses import dataclass

from solvers.method import Chart, Method, parameter


@dataclass(frozen=True)
class Settings:
    variant: str = parameter(
        "scaled",
        "The net that fits itself to the problem, or the published model and constants",
        choices=("scaled", "paper"),
    )
    nodes: float | None = parameter(None, "Most nodes for each city", 1, 10)
    iterations: int | None = parameter(None, "Updates of the whole net", 1, 100_000)
    first_range: float | None = parameter(
        None, "The range K at the start, as a share of the map's side", 1e-6, 1
    )
    last_range: float | None = parameter(
        None, "The range K at the end, as a share of the map's side", 1e-6, 1
    )
    tension: float | None = parameter(None, "How hard each node is held by its neighbours", 0, 100)


METHOD = Method(
    name="elastic",
    title="elastic net",
    summary="A band under tension, pulled by all the cities at once as their range shrinks.",
    explanation=(
        "The net is a loop of nodes joined by springs. Every city has one unit of pull, which it "
        "shares among the nodes within about a range K of its nearest one. The springs keep the "
        "loop short. With a wide range the pulls blur together and the net stays small and smooth. "
        "As K shrinks, each city claims its own piece of the net and draws it in. The order in "
        "which the net passes the cities is the tour.\n\n"
        "Kohonen's ring is often called an elastic net too, but it is another method. There one "
        "random city pulls at a time, one node wins, and its neighbours along the ring follow; "
        "there are no springs. Here all cities pull at once, nodes share a pull by their distance "
        "on the map, and each update goes downhill on an energy that K sets. Chance only places "
        "the first loop."
    ),
    rule=(
        "w = exp(-|city - node|^2 / (2 K^2)), summing to 1 for a city\n"
        "node += alpha * sum of w * (city - node)\n"
        "      + beta * K * (previous - 2 node + next)\n"
        "scaled: each node goes straight to where these forces balance"
    ),
    citation=(
        "R. Durbin and D. Willshaw, An analogue approach to the travelling salesman problem using "
        "an elastic net method, 1987."
    ),
    experiment=(
        "Set tension to 0.1 and the slack net crumples early, into a longer tour. Set it to 10 and "
        "the net stays taut, and reaches the outlying cities only at the very end."
    ),
    step="iteration",
    settings=Settings,
    charts=(
        Chart(
            "net length",
            ("length",),
            "The net stretches as it reaches for the cities.",
            measure="length",
        ),
        Chart(
            "range",
            ("range",),
            "K: how far a city's pull spreads along the map.",
            measure="length",
            logarithmic=True,
        ),
        Chart(
            "energy",
            ("energy",),
            "Misfit plus stretch. Each update lowers it, and each fall in K raises it.",
        ),
        Chart(
            "worst miss",
            ("worst",),
            "The distance from the net to the city that is furthest from it.",
            measure="length",
        ),
    ),
    most_cities=20_000,
)
