from dataclasses import dataclass

from solvers.method import Chart, Method, parameter


@dataclass(frozen=True)
class Settings:
    # In the same time, 100 tours with 30 children each lose a needed edge far more often.
    population: int = parameter(200, "Tours that breed together", 2, 1000)
    children: int = parameter(10, "Most children tried for each pair of parents", 1, 200)
    selection: str = parameter(
        "entropy",
        "Which child replaces its parent: the one that costs least variety, or the shortest",
        choices=("entropy", "greedy"),
    )
    patience: int = parameter(50, "Generations with no better tour before a stage ends", 1, 100_000)


METHOD = Method(
    name="eax",
    title="edge assembly crossover",
    summary="A genetic algorithm whose children are built from their parents' edges.",
    explanation=(
        "The population starts as random tours, each untangled by 2-opt. In every generation each "
        "tour A mates with another, B. The edges on which they differ fall into AB-cycles: loops "
        "that take an edge of A and an edge of B by turns. A child is A with one cycle's A edges "
        "swapped for its B edges. That may break the tour into subtours, which are joined again by "
        "the cheapest exchange of two edges. There is no mutation.\n\n"
        "A child replaces only its own parent A, and the child chosen is the one that gains most "
        "length for the least loss of variety, measured as the entropy of the population's edges. "
        "So good edges spread slowly, and rare ones are not lost too soon. When single cycles stop "
        "helping, the block stage swaps whole groups of neighbouring cycles. On the map, an edge "
        "is as bright as it is common."
    ),
    rule=(
        "child = A - (A edges of the cycles) + (their B edges), rejoined\n"
        "A = the child with most (length gained) / (entropy lost)\n"
        "entropy = -sum of p log p, p the share of tours with an edge"
    ),
    citation=(
        "Y. Nagata and S. Kobayashi, A powerful genetic algorithm using edge assembly crossover "
        "for the traveling salesman problem, 2013."
    ),
    experiment=(
        "On random:1000, set population to 20, then selection to greedy as well: the tours "
        "agree in fewer generations, before they have found the best edges."
    ),
    step="mating",
    settings=Settings,
    charts=(
        Chart(
            "tour length",
            ("best", "mean"),
            "The best tour, and the population's mean closing in on it.",
            measure="length",
        ),
        Chart(
            "edge entropy",
            ("entropy",),
            "The variety of edges for each city. It is 0 when all tours are the same.",
        ),
        Chart(
            "agreed edges",
            ("agreed",),
            "The share of a tour's edges that every other tour has too.",
            measure="share",
        ),
        Chart(
            "replaced",
            ("replaced",),
            "The share of matings that gave a child shorter than its parent.",
            measure="share",
        ),
    ),
    most_cities=10_000,
)
