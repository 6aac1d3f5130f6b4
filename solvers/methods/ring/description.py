from dataclasses import dataclass

from solvers.method import Chart, Method, parameter


@dataclass(frozen=True)
class Settings:
    nodes: float = parameter(4.0, "Nodes for each city in the finished ring", 1, 10)
    epochs: int = parameter(400, "Rounds of up to one pick a city", 1, 100_000)
    rate: float = parameter(
        0.06, "Share of the way that a pull moves the winner at first", 0.001, 1
    )
    radius: float = parameter(0.1, "Share of the ring that follows the winner at first", 0.001, 0.5)
    start: str = parameter("circle", "How the nodes begin", choices=("circle", "random"))
    refine: float = parameter(6.0, "Patches retrained, roughly, for each city; 0 for none", 0, 1000)


METHOD = Method(
    name="ring",
    title="self-organising ring",
    summary="A rubber band of neurons, pulled towards one random city at a time.",
    explanation=(
        "The ring is a loop of nodes, each with a place on the map. Every step picks a city at "
        "random. The nearest node wins, and moves a little towards that city, dragging its "
        "neighbours on the ring with it. At first many neighbours follow, so the ring stays smooth "
        "and finds the tour's broad shape. As the radius and the learning rate fall, it bends to "
        "single cities. The order in which it passes them is the tour.\n\n"
        "The refine phase uses the same rule on one small patch at a time: the pieces of tour "
        "there become chains with pinned ends, the patch's cities pull on them afresh, and the "
        "outcome is kept if it is shorter. Nothing here swaps edges as 2-opt does."
    ),
    rule=(
        "node += rate * exp(-offset^2 / (2 radius^2)) * (city - node)\n"
        "offset: how far along the ring the node is from the winner"
    ),
    citation=(
        "T. Kohonen, Self-organized formation of topologically correct feature maps, 1982; "
        "B. Angéniol, G. de La Croix Vaubois and J.-Y. Le Texier, Self-organizing feature maps "
        "and the travelling salesman problem, 1988."
    ),
    experiment=(
        "Set start to random and watch the tangle comb itself out. Then also set radius to 0.01: "
        "with too few neighbours following, the knots stay."
    ),
    step="pull",
    settings=Settings,
    charts=(
        Chart(
            "ring length",
            ("length",),
            "The ring grows as it reaches for the cities; refining then shortens the tour.",
            measure="length",
        ),
        Chart("learning rate", ("rate",), "How far a pull moves the winner towards the city."),
        Chart(
            "radius",
            ("radius",),
            "The share of the ring that follows the winner.",
            measure="share",
        ),
        Chart(
            "city picks",
            ("picks",),
            "How often each city was picked. Chance evens out, so every city gets its say.",
            kind="bars",
        ),
    ),
    most_cities=100_000,
)
