from dataclasses import dataclass

from solvers.method import Chart, Method, parameter


@dataclass(frozen=True)
class Settings:
    flips: str = parameter(
        "block",
        "Flip blocks of units that keep the grid a tour, or one unit at a time",
        choices=("block", "single"),
    )
    trials: int | None = parameter(None, "Tries at a flip, for each city", 1, 10_000_000)
    heat: float = parameter(1.0, "The first temperature, as a multiple of the usual", 0.001, 1000)
    chill: float = parameter(1.0, "The last temperature, as a multiple of the usual", 0.001, 1000)


METHOD = Method(
    name="boltzmann",
    title="Boltzmann machine",
    summary="On-off units that flip by chance, less and less freely as they cool.",
    explanation=(
        "There is a unit for every city at every position in the tour, either on or off. The "
        "consensus adds up a bias for each unit that is on, a penalty for each two in one row or "
        "column, and minus the distance for each two in adjacent columns. It is highest when the "
        "grid spells out the shortest tour. Flips are proposed at random. When it is hot, one that "
        "loses consensus is accepted nearly as often as one that gains; when it is cold, hardly "
        "ever.\n\n"
        "To get from one tour to another by single flips, the machine must pass through grids that "
        "are no tour, and it freezes long before distance matters much. So by default it flips a "
        "block of units at once, which reverses a stretch of the tour or shifts it elsewhere. The "
        "grid then stays a tour, and the gain in consensus is just the fall in length. That is "
        "simulated annealing, seen as a grid of units."
    ),
    rule=(
        "chance of a flip = 1 / (1 + exp(-gain / temperature))\n"
        "gain: what the flip would add to the consensus"
    ),
    citation=(
        "E. H. L. Aarts and J. H. M. Korst, Boltzmann machines for travelling salesman problems, "
        "1989."
    ),
    experiment=(
        "Set heat to 0.05: the machine starts frozen, and keeps the first tour that it falls into. "
        "On usa13, set flips to single and watch the grid struggle to become a tour at all."
    ),
    step="trial",
    settings=Settings,
    charts=(
        Chart(
            "tour length",
            ("length", "best"),
            "The tour that the units spell out now, and the shortest so far.",
            measure="length",
        ),
        Chart(
            "temperature",
            ("temperature",),
            "A flip that loses this much consensus is accepted about one time in four.",
            measure="length",
            logarithmic=True,
        ),
        Chart(
            "consensus",
            ("consensus",),
            "How well the units that are on agree with the weights between them.",
        ),
        Chart(
            "acceptance",
            ("acceptance",),
            "The share of trials that end in a flip.",
            measure="share",
        ),
    ),
    most_cities=20_000,
)
