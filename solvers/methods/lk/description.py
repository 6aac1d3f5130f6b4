"""What chained Lin-Kernighan is, and what can be changed about it."""

from dataclasses import dataclass

from solvers.method import Chart, Method, Shape, parameter


@dataclass(frozen=True)
class Settings:
    kicks: int | None = parameter(
        None, "Kicks to try; auto goes by the number of cities, or fills a time limit.", 0, 10**12
    )
    depth: int = parameter(50, "The most 3-opt moves in one chain; 1 is plain 3-opt.", 1, 50)
    neighbours: int = parameter(7, "Near cities that each city may be joined to.", 4, 32)
    temperature: float = parameter(
        2.0, "How much longer a kept tour may be, in typical edges; 0 keeps none.", 0, 10
    )


METHOD = Method(
    name="lk",
    title="chained Lin-Kernighan",
    summary="Kick the tour, then repair it with chains of edge swaps. The best route, soonest.",
    explanation=(
        "The first tour is greedy: take the cheapest edges first, skipping any that would give "
        "a city three edges or close a loop too soon. An edge costs its length, less a discount "
        "at a lonely city, which every tour has to reach anyway.\n\n"
        "Lin and Kernighan's search then cuts an edge, joins the loose end to a near city, cuts "
        "an edge there, and so on. The chain goes on while more has been cut than added, and is "
        "kept as soon as closing it gives a shorter tour. So it can pass through longer tours, "
        "which 2-opt cannot.\n\n"
        "When no chain helps, the tour is kicked: a few edges are swapped in a way that no "
        "single chain undoes, and the search repairs the damage. The result stays if it is "
        "shorter or, until near the end, only a little longer; otherwise it is undone.\n\n"
        "Nothing here learns or evolves. It is the yardstick for the other methods, and the one "
        "that solves open paths, fixed edges and one-way distances."
    ),
    rule=(
        "gain = sum of edges cut - sum of edges added\n"
        "extend the chain while gain > 0\n"
        "keep it if gain - closing edge > 0\n"
        "kick: A B C D -> A D C B, then repair"
    ),
    citation="Lin and Kernighan, 1973; Martin, Otto and Felten, 1991",
    experiment="Set depth to 1: a chain is now one 3-opt move. How much sooner does it get stuck?",
    step="move",
    settings=Settings,
    charts=(
        Chart(
            "tour length",
            ("length", "current"),
            "The best tour so far, and the one being worked on.",
            measure="length",
        ),
        Chart(
            "saved",
            ("saved",),
            "How much shorter the best tour is than the first.",
            measure="share",
        ),
        Chart(
            "exchanges",
            ("swapped",),
            "Exchanges of two edges in the average repair.",
            kind="scatter",
        ),
        Chart(
            "successes",
            ("kept",),
            "The share of recent attempts that shortened the tour being worked on.",
            measure="share",
        ),
    ),
    most_cities=1_000_000,
    shapes=frozenset(Shape),
)
